package wsbridge

import (
	"encoding/json"
	"errors"
	"html"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/wsbridge/internal/assets"
)

// adminHeader carries a session's token. A cookie would also go with other sites' requests, and to the host's other ports.
const adminHeader = "Hovershell-Admin"

// adminFiles are the admin page, which no player fetches. They hold no data, so anyone may.
var adminFiles = []string{"admin/index.html", "admin/admin.js", "admin/admin.css"}

var adminClient = func() assets.Files {
	web, _ := fs.Sub(embedded, "web") // it fails only for an invalid name
	files := assets.Handler(web, adminFiles...)
	files["/"] = files["/admin/index.html"]
	return files
}()

// An adminCall is a request from an admin's session.
type adminCall struct {
	*http.Request
	caller  accounts.Caller
	session repository.AdminGrant
}

// adminRoutes are all that need a session.
func (b *Bridge) adminRoutes() map[string]func(adminCall) (any, error) {
	return map[string]func(adminCall) (any, error){
		"GET /admin/session":           func(c adminCall) (any, error) { return b.describeSession(c, ""), nil },
		"DELETE /admin/session":        b.signOut,
		"POST /admin/api/{command...}": b.runCommand,
	}
}

func (b *Bridge) routeAdmin(mux *http.ServeMux) {
	mux.HandleFunc("GET /admin", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "admin/") // relative, since the page may be under a sub-path
		w.WriteHeader(http.StatusFound)
	})
	mux.HandleFunc("GET /admin/{$}", func(w http.ResponseWriter, r *http.Request) {
		command := b.arcade.Address.SSHCommand(b.arrival(r)) + " admin-link"
		adminClient.ServePage(w, r, `<meta id="renewal" name="renewal" content="`+html.EscapeString(command)+`">`)
	})
	mux.Handle("GET /admin/admin.js", adminClient)
	mux.Handle("GET /admin/admin.css", adminClient)
	mux.Handle("POST /admin/session", adminJSON(b.signIn))
	for pattern, serve := range b.adminRoutes() {
		mux.Handle(pattern, adminJSON(func(r *http.Request) (any, error) {
			call, err := b.authenticate(r)
			if err != nil {
				return nil, err
			}
			return serve(call)
		}))
	}
}

// adminJSON shares its answer with no other site, whatever --allowed-origins says.
func adminJSON(build func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if site := r.Header.Get("Sec-Fetch-Site"); site == "cross-site" || site == "same-site" {
			writeRefusal(w, refusal.New("bad_origin", "Only the admin page itself may ask for this."))
			return
		}
		body, err := build(r)
		if err != nil {
			writeRefusal(w, err)
			return
		}
		writeJSON(w, http.StatusOK, body)
	}
}

// authenticate charges the address only for a token that is new here, so that a neighbour's requests cannot stop an admin's.
func (b *Bridge) authenticate(r *http.Request) (adminCall, error) {
	token, sessions := r.Header.Get(adminHeader), b.arcade.Moderator.Sessions
	if !sessions.Known(token) {
		if err := b.arcade.Addresses.Guest(b.address(r), nil).Spend(limits.SignIn); err != nil {
			return adminCall{}, err
		}
	}
	session, err := sessions.Find(r.Context(), token)
	if err != nil {
		return adminCall{}, err
	}
	return b.callOf(r, session)
}

func (b *Bridge) callOf(r *http.Request, session repository.AdminGrant) (adminCall, error) {
	arrival := b.arrival(r)
	arrival.Key = session.Key
	caller, err := b.arcade.Identify(r.Context(), arrival)
	return adminCall{r, caller, session}, err
}

func (b *Bridge) signIn(r *http.Request) (any, error) {
	if err := b.arcade.Addresses.Guest(b.address(r), nil).Spend(limits.SignIn); err != nil {
		return nil, err
	}
	var body struct {
		Link string `json:"link"`
	}
	if err := readBody(r, &body, `{"link":"SECRET"}`); err != nil {
		return nil, err
	}
	token, session, err := b.arcade.Moderator.Sessions.Start(r.Context(), body.Link)
	if err != nil {
		return nil, err
	}
	call, err := b.callOf(r, session)
	if err != nil {
		return nil, err
	}
	admin, err := b.arcade.Moderator.Admin(call.caller)
	if err != nil {
		return nil, err
	}
	admin.Record("sign in", "", "Signed in to the admin page with "+call.caller.Label+".")
	return b.describeSession(call, token), nil
}

func (b *Bridge) describeSession(c adminCall, token string) any {
	return struct {
		Token   string `json:"token,omitempty"`
		Server  string `json:"server"`
		Name    string `json:"name"`
		Key     string `json:"key"`
		Seconds int    `json:"seconds"`
	}{token, b.arcade.Name, c.caller.Account.Name, c.session.Key, int(time.Until(c.session.Expires).Seconds())}
}

func (b *Bridge) signOut(c adminCall) (any, error) {
	return map[string]string{"done": "Signed out."}, b.arcade.Moderator.Sessions.End(c.Context(), c.Header.Get(adminHeader))
}

func (b *Bridge) runCommand(c adminCall) (any, error) {
	var body struct {
		Args    []string          `json:"args"`
		Options map[string]string `json:"options"`
	}
	if err := readBody(c.Request, &body, `{"args":["WORD"],"options":{"NAME":"VALUE"}}`); err != nil {
		return nil, err
	}
	name := strings.ReplaceAll(c.PathValue("command"), "/", " ")
	answer, err := request.RunAsAdmin(c.Context(), b.arcade, c.caller, name, body.Args, body.Options)
	return encodedJSON(answer), err
}

// readBody takes an empty body for an empty object.
func readBody(r *http.Request, into any, form string) error {
	err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, limits.MaxMessage)).Decode(into)
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return nil
	case errors.As(err, new(*http.MaxBytesError)):
		return refusal.New("too_large", "A request has at most %d bytes.", limits.MaxMessage)
	}
	return refusal.New("bad_request", "The body is JSON of the form %s.", form)
}
