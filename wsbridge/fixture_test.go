package wsbridge

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

func TestMain(m *testing.M) {
	// The bundler leaves a goroutine asleep for a moment, which a test on the fake clock would take for a deadlock.
	for _, file := range clientFiles {
		webClient.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/"+file, nil))
	}
	for _, file := range adminFiles {
		adminClient.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/"+file, nil))
	}
	if err := CheckViews([]sim.Game{tanks.Game()}); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

const (
	home     = "192.0.2.1"
	adminKey = "SHA256:admin"
)

// A setup is what differs from a server with no limits and the built-in games.
type setup struct {
	Config
	rules arcade.Config
	games []sim.Game
}

// A fixture is a bridge with real rooms and a real database behind it.
type fixture struct {
	*Bridge
	t      *testing.T
	data   string
	server *wstest.Server
}

// onFakeClock runs a test in which time passes only while everything waits.
func onFakeClock(t *testing.T, s setup, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) { test(start(t, s)) })
}

func newArcade(t *testing.T, s setup, data string) *arcade.Arcade {
	log := slog.New(slog.DiscardHandler)
	db, err := store.Open(data, log)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	if s.games == nil {
		s.games = []sim.Game{tanks.Game(), snakes.Game()}
	}
	s.rules.Replays = site.Replays(db, data)
	t.Cleanup(s.rules.Replays.Close)
	recorder := arcade.Recorder{Store: db, Replays: s.rules.Replays}
	s.rules.Hub = hub.New(engine.New(engine.Config{Games: s.games, Log: log, OnKill: recorder.Kill, OnResult: recorder.Result, Record: true}))
	s.rules.Store, s.rules.Log = db, log
	a := arcade.New(s.rules)
	a.Moderator.SetKeys(moderation.Keys{Admins: []string{adminKey}})
	return a
}

func start(t *testing.T, s setup) *fixture {
	data := t.TempDir()
	s.Arcade = newArcade(t, s, data)
	bridge, err := New(s.Config)
	must(t, err)
	f := &fixture{Bridge: bridge, t: t, data: data, server: wstest.Serve(t, bridge)}
	t.Cleanup(f.shutDown)
	return f
}

func (f *fixture) shutDown() {
	f.arcade.Hub.Close("Back soon.")
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	must(f.t, f.Shutdown(ctx))
}

func (f *fixture) ban(target string) {
	admin, err := f.arcade.Moderator.Admin(accounts.Caller{Arrival: accounts.Arrival{Key: adminKey}})
	must(f.t, err)
	_, err = admin.Ban(f.t.Context(), moderation.Order{Target: target, Reason: "rude"})
	must(f.t, err)
}

// request comes from home. Headers are names and values in turn.
func (f *fixture) request(method, target, body string, headers ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	f.ServeHTTP(response, request)
	return response
}

func (f *fixture) wantResponse(got *httptest.ResponseRecorder, status int, part string) {
	f.t.Helper()
	if got.Code != status || !strings.Contains(got.Body.String(), part) {
		f.t.Errorf("got %d %.300s, want %d with %s", got.Code, got.Body, status, part)
	}
}

func (f *fixture) wantGet(target string, status int, part string) {
	f.t.Helper()
	f.wantResponse(f.request(http.MethodGet, target, ""), status, part)
}

func (f *fixture) wantVisits(n int) {
	f.t.Helper()
	synctest.Wait()
	if got := len(f.arcade.People.Everyone()); got != n {
		f.t.Errorf("there are %d visits, want %d", got, n)
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
