// Package site is a server with no front end, for the tests of the packages
// behind one. It has a real hub and a real database.
package site

import (
	"database/sql"
	"errors"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/checkpoint"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

// Addresses from the documentation ranges. Nothing connects to them.
var (
	Home = netip.MustParseAddr("192.0.2.1")
	Away = netip.MustParseAddr("198.51.100.1")
)

// A Site lists the key of "boss" as an admin's, and that of "ada" as a player's.
type Site struct {
	*arcade.Arcade
	t   *testing.T
	dir string
}

// Open returns a site that lasts until the test ends.
func Open(t *testing.T, config arcade.Config) Site { return open(t, config, t.TempDir(), tanks.Game()) }

func open(t *testing.T, config arcade.Config, dir string, games ...sim.Game) Site {
	var err error
	config.Log = slog.New(slog.DiscardHandler)
	config.Store, err = store.Open(dir, config.Log)
	Must(t, err)
	config.Replays, config.Records = Replays(config.Store, dir), nil
	recorder := arcade.Recorder{Store: config.Store, Replays: config.Replays}
	rooms := checkpoint.New(checkpoint.Config{Store: config.Store, Stored: config.Store.Saved, Engine: engine.Config{
		Games: games, Record: true, Log: config.Log, OnKill: recorder.Kill, OnResult: recorder.Result, OnKeep: config.Store.KeepRoom, OnForget: config.Store.ForgetRoom,
	}})
	config.Hub = hub.New(rooms)

	s := Over(t, arcade.New(config), dir)
	t.Cleanup(s.close)
	Must(t, rooms.Restore(t.Context()))
	return s
}

// Over gives an arcade that the test has put together a site's helpers and keys.
func Over(t *testing.T, a *arcade.Arcade, dir string) Site {
	a.Moderator.SetKeys(moderation.Keys{Admins: []string{ByKey("boss").Key}, Players: []string{ByKey("ada").Key}})
	return Site{a, t, dir}
}

// Replays opens a library in a data folder. Close it before the store.
func Replays(db *store.Store, dir string) *library.Library {
	return library.Open(library.Config{Dir: filepath.Join(dir, "replays"), Store: db, Log: slog.New(slog.DiscardHandler), Space: 1 << 30})
}

func (s Site) close() {
	s.Hub.Close("bye")
	s.Replays.Close()
	Must(s.t, s.Store.Close())
}

// Restart stops the site as SIGTERM does, and opens another on its database.
func (s Site) Restart() Site { return s.RestartWith(s.Hub.Games()...) }

// RestartWith is Restart into a version that has other games.
func (s Site) RestartWith(games ...sim.Game) Site {
	s.close()
	return open(s.t, s.Config, s.dir, games...)
}

// Crash is Restart as after kill -9: the database has what was queued, and no more.
func (s Site) Crash() Site {
	s.Replays.Close()
	Must(s.t, s.Store.Close())
	s.Hub.Close("bye")
	return open(s.t, s.Config, s.dir, s.Hub.Games()...)
}

// Fork opens another site on a copy of what the database has committed and of its waiting writes, which is
// what kill -9 would leave at this moment. This one goes on.
func (s Site) Fork() Site {
	dir := s.t.TempDir()
	Must(s.t, store.Backup(s.t.Context(), s.dir, filepath.Join(dir, "hovershell.db")))
	waiting, err := os.ReadFile(filepath.Join(s.dir, "hovershell.waiting"))
	Must(s.t, errors.Join(err, os.WriteFile(filepath.Join(dir, "hovershell.waiting"), waiting, 0o600)))
	return open(s.t, s.Config, dir, s.Hub.Games()...)
}

// Count runs a query for one number.
func (s Site) Count(query string) (n int) {
	s.t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(s.dir, "hovershell.db"))
	Must(s.t, err)
	Must(s.t, errors.Join(db.QueryRowContext(s.t.Context(), query).Scan(&n), db.Close()))
	return n
}

// LockDatabase holds the write lock, as another program might, until unlock.
func (s Site) LockDatabase() (unlock func()) {
	db, err := sql.Open("sqlite", filepath.Join(s.dir, "hovershell.db")+"?_txlock=immediate&_pragma=busy_timeout(10000)")
	Must(s.t, err)
	lock, err := db.Begin()
	Must(s.t, err)
	unlock = sync.OnceFunc(func() { Must(s.t, errors.Join(lock.Rollback(), db.Close())) })
	s.t.Cleanup(unlock)
	return unlock
}

// ByKey arrives from home over SSH, with a key that goes by a name.
func ByKey(name string) accounts.Arrival {
	return accounts.Arrival{Addr: Home, Via: accounts.ViaSSH, Key: "SHA256:" + name}
}

// Keyless arrives from home over SSH, with no key.
func Keyless() accounts.Arrival { return accounts.Arrival{Addr: Home, Via: accounts.ViaSSH} }

// ByBrowser arrives from home on the web.
func ByBrowser(token string) accounts.Arrival {
	return accounts.Arrival{Addr: Home, Via: accounts.ViaWeb, Token: token}
}

// Try identifies an arrival and admits them.
func (s Site) Try(arrival accounts.Arrival) (*arcade.Visit, error) {
	caller, err := s.Identify(s.t.Context(), arrival)
	if err != nil {
		return nil, err
	}
	return s.Admit(caller)
}

// Arrive is Try that must succeed.
func (s Site) Arrive(arrival accounts.Arrival) *arcade.Visit {
	s.t.Helper()
	visit, err := s.Try(arrival)
	Must(s.t, err)
	return visit
}

// Player arrives by a key, and takes its name if it has no account yet.
func (s Site) Player(name string) *arcade.Visit {
	s.t.Helper()
	visit := s.Arrive(ByKey(name))
	if visit.CanRegister() {
		Must(s.t, visit.Register(s.t.Context(), name, false))
	}
	return visit
}

// Boss returns the admin's powers.
func (s Site) Boss() moderation.Admin {
	admin, err := s.Moderator.Admin(accounts.Caller{Arrival: ByKey("boss")})
	Must(s.t, err)
	return admin
}

// Say types a line of chat.
func (s Site) Say(v *arcade.Visit, line string) error {
	return request.Say.Do(s.t.Context(), v, &protocol.Say{Text: line})
}

// Code returns a new link code of a visit's account.
func (s Site) Code(v *arcade.Visit) string {
	s.t.Helper()
	code, err := request.NewLinkCode.Ask(s.t.Context(), v, nil)
	Must(s.t, err)
	return code.Code
}

// Enter gives a link code for an arrival who has no visit.
func (s Site) Enter(arrival accounts.Arrival, code string) (accounts.Caller, error) {
	return s.Link(s.t.Context(), s.Payer(accounts.Caller{Arrival: arrival}), accounts.Linking{Arrival: arrival, Code: code})
}
