package wsbridge

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/request"
)

// overSSH runs a command with an admin's key.
func (f *fixture) overSSH(key, line string) string {
	f.t.Helper()
	call, err := request.Parse(f.t.Context(), f.arcade, accounts.Caller{Arrival: accounts.Arrival{Via: accounts.ViaSSH, Key: key}}, "", line)
	must(f.t, err)
	output, err := call.Run()
	must(f.t, err)
	return output
}

// adminLink returns the secret of a new link.
func (f *fixture) adminLink(key string) string {
	f.t.Helper()
	_, secret, _ := strings.Cut(strings.TrimSpace(f.overSSH(key, "admin-link")), "/admin/#link=")
	return secret
}

func (f *fixture) useLink(secret string, headers ...string) *httptest.ResponseRecorder {
	return f.request(http.MethodPost, "/admin/session", `{"link":"`+secret+`"}`, headers...)
}

func (f *fixture) adminSession(key string) (token string) {
	f.t.Helper()
	var session struct{ Token string }
	got := f.useLink(f.adminLink(key))
	f.wantResponse(got, http.StatusOK, `"token"`)
	must(f.t, json.Unmarshal(got.Body.Bytes(), &session))
	return session.Token
}

func (f *fixture) asAdmin(token, command, body string) *httptest.ResponseRecorder {
	return f.request(http.MethodPost, "/admin/api/"+command, body, adminHeader, token)
}

func (f *fixture) wantSignedIn(token string, signedIn bool) {
	f.t.Helper()
	got := f.asAdmin(token, "who", "")
	if signedIn {
		f.wantResponse(got, http.StatusOK, "[")
	} else {
		f.wantResponse(got, http.StatusForbidden, `"not_admin"`)
	}
}

func TestEveryAdminRouteIsRefusedToAPlayerAndAStranger(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		_, ada := f.join(`"name":"ada","bots":"off"`)
		token := f.adminSession(adminKey)
		var help struct {
			Commands []struct {
				Name  string
				Admin bool
			}
		}
		must(f.t, json.Unmarshal([]byte(f.overSSH(adminKey, "help --json")), &help))
		walked := map[string]bool{}
		for pattern := range f.adminRoutes() {
			for _, command := range help.Commands {
				walked[strings.Replace(pattern, "{command...}", strings.ReplaceAll(command.Name, " ", "/"), 1)] = true
			}
		}
		if !walked["POST /admin/api/ban"] || !walked["POST /admin/api/reports/show"] || !walked["DELETE /admin/session"] {
			f.t.Fatalf("the walk has only %v", walked)
		}
		for route := range walked {
			method, path, _ := strings.Cut(route, " ")
			for _, headers := range [][]string{
				nil, {adminHeader, "AAAAAAAAAAAAAAAAAAAAAAAAAA"}, {adminHeader, adminKey}, {adminHeader, f.adminLink(adminKey)},
				{adminHeader, ada.Token}, {"Authorization", "Bearer " + ada.Token}, {"Hovershell-Token", ada.Token},
			} {
				f.wantResponse(f.request(method, path, `{"args":["ada"]}`, headers...), http.StatusForbidden, `"not_admin"`)
			}
			f.wantResponse(f.request(method, path, `{"args":["ada"]}`, adminHeader, token, "Sec-Fetch-Site", "cross-site"), http.StatusForbidden, `"bad_origin"`)
		}
		for _, secret := range []string{"", ada.Token, token} {
			f.wantResponse(f.useLink(secret), http.StatusForbidden, `"bad_link"`)
		}
		f.wantResponse(f.request(http.MethodGet, "/api/account", "", "Hovershell-Token", token), http.StatusForbidden, `"bad_token"`)
		f.wantResponse(f.asAdmin(token, "who", ""), http.StatusOK, `"ada"`)
	})
}

func TestAnAdminLinkWorksOnceAndOpeningItDoesNotCount(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		link, err := url.Parse(strings.TrimSpace(f.overSSH(adminKey, "admin-link")))
		must(f.t, err)
		if link.RequestURI() != "/admin/" {
			f.t.Fatalf("a proxy would log %s", link.RequestURI())
		}
		secret := strings.TrimPrefix(link.Fragment, "link=")
		f.wantGet("/admin/?"+link.Fragment, http.StatusOK, "admin.js")
		f.wantGet("/admin/session?"+link.Fragment, http.StatusForbidden, "not_admin")
		f.wantResponse(f.useLink(secret, "Sec-Fetch-Site", "same-site"), http.StatusForbidden, "bad_origin")
		f.wantResponse(f.useLink(secret, "Sec-Fetch-Site", "same-origin"), http.StatusOK, `"token"`)
		f.wantResponse(f.useLink(secret), http.StatusForbidden, "has been used")

		early, late := f.adminLink(adminKey), f.adminLink(adminKey)
		time.Sleep(repository.AdminLinkLife - time.Minute)
		f.wantResponse(f.useLink(early), http.StatusOK, "token")
		time.Sleep(time.Minute)
		f.wantResponse(f.useLink(late), http.StatusForbidden, "10 minutes old")
	})
}

func TestHowAnAdminsSessionEnds(t *testing.T) {
	const other = "SHA256:other"
	both := moderation.Keys{Admins: []string{adminKey, other}}
	onFakeClock(t, setup{}, func(f *fixture) {
		f.arcade.Moderator.SetKeys(both)
		token, left := f.adminSession(adminKey), f.adminSession(adminKey)
		f.wantResponse(f.request(http.MethodDelete, "/admin/session", "", adminHeader, left), http.StatusOK, "Signed out")
		f.wantSignedIn(left, false)

		removed, link := f.adminSession(other), f.adminLink(other)
		f.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{adminKey}, Players: []string{other}})
		f.arcade.Moderator.SetKeys(both)
		f.wantSignedIn(removed, false)
		f.wantResponse(f.useLink(link), http.StatusForbidden, "bad_link")

		oldest := f.adminSession(other)
		for range repository.MaxAdminGrants {
			f.wantSignedIn(oldest, true)
			f.adminSession(other)
		}
		f.wantSignedIn(oldest, false)

		time.Sleep(repository.AdminSessionLife - time.Minute)
		f.wantSignedIn(token, true)
		f.wantResponse(f.asAdmin(token, "admin-link", ""), http.StatusBadRequest, "needs your SSH key")
		time.Sleep(time.Minute)
		f.wantSignedIn(token, false)
	})
}

func TestThePagesCommandsAreLoggedAndItsSecretsAreNot(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		var log bytes.Buffer
		*f.arcade.Log = *slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		link := f.adminLink(adminKey)
		var session struct{ Token string }
		must(f.t, json.Unmarshal(f.useLink(link).Body.Bytes(), &session))
		f.wantResponse(f.asAdmin(session.Token, "ban", `{"args":["192.0.2.0/24"],"options":{"for":"1h","reason":"said \"--for\"","newcomers":""}}`), http.StatusOK, "192.0.2.0/24")

		// The admin has just banned their own address, and goes on.
		listed := f.asAdmin(session.Token, "log", "")
		for _, part := range []string{"Signed in to the admin page", `said \"--for\"`, adminKey} {
			f.wantResponse(listed, http.StatusOK, part)
		}
		if all := log.String() + listed.Body.String(); !strings.Contains(log.String(), "admin-link") || strings.Contains(all, link) || strings.Contains(all, session.Token) {
			f.t.Errorf("with the link %s and the token %s, the logs have:\n%s", link, session.Token, all)
		}
	})
}

func TestThePagesMistakesAreNamed(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		token := f.adminSession(adminKey)
		f.wantResponse(f.asAdmin(token, "ban", `{"args":"ada"}`), http.StatusBadRequest, "The body is JSON")
		f.wantResponse(f.asAdmin(token, "ban", ""), http.StatusBadRequest, "is missing")
		f.wantResponse(f.asAdmin(token, "announce", `{"args":["`+strings.Repeat("a", 1<<16)+`"]}`), http.StatusRequestEntityTooLarge, "too_large")
		f.wantResponse(f.asAdmin(token, "charts", `{"options":{"days":"many"}}`), http.StatusBadRequest, "--days")
		f.wantResponse(f.asAdmin(token, "charts", `{"options":{"days":"7"}}`), http.StatusOK, `"sql"`)
		f.wantResponse(f.asAdmin(token, "health", ""), http.StatusOK, `"status": "ok"`)
	})
}

func TestStrangersTriesAreLimitedAndStopNoAdmin(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{MaxPerIP: 64}}, func(f *fixture) {
		token := f.adminSession(adminKey)
		for range 400 {
			f.asAdmin("wrong", "who", "")
		}
		f.wantResponse(f.asAdmin("wrong", "who", ""), http.StatusTooManyRequests, "rate_limited")
		f.wantResponse(f.useLink("wrong"), http.StatusTooManyRequests, "rate_limited")
		f.wantSignedIn(token, true)
	})
}

func TestTheAdminPageIsItsOwnAndCannotBeFramedOrShared(t *testing.T) {
	config := Config{PublicURL: &url.URL{Scheme: "https", Host: "play.test", Path: "/play/"}, AllowedOrigins: []string{"*"}}
	onFakeClock(t, setup{Config: config, rules: arcade.Config{Private: true, Address: arcade.Address{SSHPort: 22}}}, func(f *fixture) {
		page := f.request(http.MethodGet, "/play/admin/", "")
		f.wantResponse(page, http.StatusOK, "ssh play.test admin-link")
		if header := page.Header(); header.Get("X-Frame-Options") != "DENY" || !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
			f.t.Errorf("the headers are %v", header)
		}
		if to := f.request(http.MethodGet, "/play/admin", "").Header().Get("Location"); to != "admin/" {
			f.t.Errorf("without its slash, the address leads to %q", to)
		}
		token := f.adminSession(adminKey)
		f.wantSignedIn(token, true)
		for _, method := range []string{http.MethodOptions, http.MethodPost} {
			got := f.request(method, "/play/admin/api/who", "", adminHeader, token, "Origin", "https://other.test")
			if got.Header().Get("Access-Control-Allow-Origin") != "" || got.Header().Get("Set-Cookie") != "" {
				f.t.Errorf("%s gets %v", method, got.Header())
			}
		}
		f.wantGet("/play/admin/admin.js", http.StatusOK, adminHeader)
		if strings.Contains(f.request(http.MethodGet, "/main.js", "").Body.String(), adminHeader) {
			f.t.Error("players fetch the admin page's script")
		}
	})
}
