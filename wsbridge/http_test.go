package wsbridge

import (
	"database/sql"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

func TestWholeClientFitsItsBudget(t *testing.T) {
	f, total := start(t, setup{}), 0
	for _, path := range append([]string{"views/tanks/index.js"}, clientFiles...) {
		got := f.request(http.MethodGet, "/"+path, "", "Accept-Encoding", "gzip")
		if got.Code != http.StatusOK || got.Header().Get("Content-Type") == "" {
			t.Errorf("%s: status %d with %v", path, got.Code, got.Header())
		}
		must(t, got.Header().Write(got.Body))
		total += got.Body.Len()
	}
	t.Logf("%d bytes with headers", total)
	if total > 150_000 {
		t.Error("the client is over 150 KB on the wire")
	}
}

func TestNoTwoPartsOfThePageShareAnID(t *testing.T) {
	page := start(t, setup{}).request(http.MethodGet, "/", "").Body.String()
	for _, id := range regexp.MustCompile(` id="[^"]+"`).FindAllString(page, -1) {
		if strings.Count(page, id) > 1 {
			t.Errorf("%s is used twice", id)
		}
	}
}

func TestPageIsUnderAStrictPolicy(t *testing.T) {
	f := start(t, setup{})
	page := f.request(http.MethodGet, "/?game=tanks&room=duel", "")
	f.wantResponse(page, http.StatusOK, "<script")
	policy := page.Header().Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || page.Header().Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("the headers are %v", page.Header())
	}
	f.wantGet("/hovershell.proto", http.StatusOK, "message Join")
}

func TestReports(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		f.wantGet("/api/rooms", http.StatusOK, "[]")
		f.wantGet("/api/leaderboard", http.StatusOK, "[]")
		ada, _ := f.join(`"name":"Adé","game":"snakes","seconds":30`)
		f.join(`"name":"robo","bot":true,"room":"snakes-1"`)
		f.wantGet("/api/rooms", http.StatusOK, `"players":2`)
		awaitWhere(ada, func(state *protocol.State) bool { return state.Phase == "results" })
		time.Sleep(time.Second)
		f.wantGet("/api/players/ad%C3%A9", http.StatusOK, `"games_played":1`)
		f.wantGet("/api/leaderboard?game=snakes&period=week&bots=&limit=5", http.StatusOK, `"name":"Adé"`)
		f.wantGet("/api/leaderboard?game=snakes&bots=true", http.StatusOK, `"name":"robo"`)
	})
}

func TestBadRequestsGetJSONErrors(t *testing.T) {
	f := start(t, setup{})
	for _, query := range []string{"period=day", "bots=maybe", "limit=ten", "limit=101"} {
		f.wantGet("/api/leaderboard?"+query, http.StatusBadRequest, `"code":"bad_option"`)
	}
	f.wantGet("/api/leaderboard?game=chess", http.StatusBadRequest, "chess")
	f.wantGet("/api/players/nobody", http.StatusNotFound, `"code":"not_found"`)
	f.wantGet("/api/other", http.StatusNotFound, "/api/rooms")
	f.wantGet("/ws", http.StatusBadRequest, "only WebSocket")
	f.wantGet("/chat", http.StatusNotFound, "--chat-relay")
	f.wantResponse(f.request(http.MethodPost, "/rtc", "{}"), http.StatusNotFound, "WebRTC is off")
}

func TestReportsAreRateLimited(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{MaxPerIP: 64}}, func(f *fixture) {
		for range 200 {
			f.wantGet("/api/rooms", http.StatusOK, "[]")
		}
		f.wantGet("/api/rooms", http.StatusTooManyRequests, "20 a second")
		f.wantGet("/healthz", http.StatusOK, "ok")
	})
}

func TestHealthNamesTheCause(t *testing.T) {
	f := start(t, setup{})
	_, joined := f.join(`"name":"ada","bots":"off"`)
	account, err := f.arcade.Store.Named(t.Context(), joined.Name)
	must(t, err)
	db, err := sql.Open("sqlite", filepath.Join(f.data, "hovershell.db")+"?_txlock=immediate&_pragma=busy_timeout(30000)")
	must(t, err)
	defer db.Close()
	lock, err := db.Begin()
	must(t, err)
	f.arcade.Store.RecordKill(store.Kill{Match: 1, Seq: 1, Time: time.Now(), Game: "tanks", Victim: store.Party{ID: account.ID}})
	awaitHealth := func(status int, part string) {
		deadline := time.Now().Add(time.Minute)
		for now := range time.Tick(20 * time.Millisecond) {
			if f.request(http.MethodGet, "/healthz", "").Code == status || now.After(deadline) {
				break
			}
		}
		f.wantGet("/healthz", status, part)
	}
	awaitHealth(http.StatusServiceUnavailable, "locked")
	must(t, lock.Rollback())
	awaitHealth(http.StatusOK, `"status":"ok"`)
}

func TestBehindAProxyUnderASubPath(t *testing.T) {
	config := Config{
		PublicURL:      &url.URL{Scheme: "https", Host: "play.test", Path: "/play/"},
		AllowedOrigins: []string{"https://friend.test"},
		Routes: map[string]http.Handler{"GET /motto": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "onward")
		})},
	}
	onFakeClock(t, setup{Config: config, rules: arcade.Config{Address: arcade.Address{SSHPort: 22}}}, func(f *fixture) {
		for _, prefix := range []string{"", "/play"} {
			f.wantGet(prefix+"/", http.StatusOK, "<script")
			f.wantGet(prefix+"/motto", http.StatusOK, "onward")
			socket := f.server.Dial(f.t, prefix+"/ws", home, http.Header{"Origin": {"https://play.test"}})
			if got := ask[*protocol.Welcome](&player{transport: socket, t: f.t, table: f.table}, "Hello", ""); got.SshCommand != "ssh play.test" {
				f.t.Errorf("the command is %q", got.SshCommand)
			}
		}
		f.wantResponse(f.request(http.MethodGet, "/ws", "", "Origin", "https://other.test"), http.StatusForbidden, "bad_origin")
		for origin, shared := range map[string]string{"https://friend.test": "https://friend.test", "https://other.test": ""} {
			for method, path := range map[string]string{http.MethodGet: "/api/rooms", http.MethodOptions: "/rtc"} {
				if got := f.request(method, path, "", "Origin", origin).Header().Get("Access-Control-Allow-Origin"); got != shared {
					f.t.Errorf("%s from %s is shared with %q", path, origin, got)
				}
			}
		}
	})
}
