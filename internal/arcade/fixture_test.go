package arcade_test

import (
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

// Addresses from the documentation ranges. Nothing connects to them.
var (
	home = netip.MustParseAddr("192.0.2.1")
	away = netip.MustParseAddr("198.51.100.1")
)

type place struct {
	*arcade.Arcade
	t   *testing.T
	dir string
}

func open(t *testing.T, config arcade.Config) place {
	dir := t.TempDir()
	config.Log = slog.New(slog.DiscardHandler)
	var err error
	if config.Store, err = store.Open(dir, config.Log); err != nil {
		t.Fatal(err)
	}
	config.Hub = room.NewHub(room.Config{Games: []sim.Game{tanks.Game()}})
	t.Cleanup(func() {
		config.Hub.Close("bye")
		must(t, config.Store.Close())
	})
	p := place{Arcade: arcade.New(config), t: t, dir: dir}
	p.SetKeys(arcade.Keys{Admins: []string{"SHA256:boss"}, Players: []string{"SHA256:ada"}})
	return p
}

func byKey(name string) arcade.Arrival {
	return arcade.Arrival{Addr: home, Via: arcade.ViaSSH, Key: "SHA256:" + name}
}

func byBrowser(token string) arcade.Arrival {
	return arcade.Arrival{Addr: home, Via: arcade.ViaWeb, Token: token}
}

func (p place) try(arrival arcade.Arrival) (*arcade.Visit, error) {
	caller, err := p.Identify(p.t.Context(), arrival)
	if err != nil {
		return nil, err
	}
	return p.Admit(caller)
}

func (p place) refusal(arrival arcade.Arrival) error {
	_, err := p.try(arrival)
	return err
}

func (p place) arrive(arrival arcade.Arrival) *arcade.Visit {
	p.t.Helper()
	visit, err := p.try(arrival)
	must(p.t, err)
	return visit
}

func (p place) player(name string) *arcade.Visit {
	p.t.Helper()
	visit := p.arrive(byKey(name))
	if visit.CanRegister() {
		must(p.t, visit.Register(p.t.Context(), name, false))
	}
	return visit
}

func (p place) admin() arcade.Admin {
	admin, err := p.Admin(arcade.Caller{Arrival: byKey("boss")})
	must(p.t, err)
	return admin
}

func (p place) say(v *arcade.Visit, line string) error { return v.Say(p.t.Context(), "", "", line) }

// heard consumes the visit's events, and reports whether one holds the text.
func heard(v *arcade.Visit, text string) bool {
	events, _, _ := v.Poll(nil)
	return slices.ContainsFunc(events, func(e room.Event) bool { return strings.Contains(e.Text, text) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, code, says string) {
	t.Helper()
	if arcade.Code(err) != code || !strings.Contains(err.Error(), says) {
		t.Fatalf("got %v (%s), want %s saying %q", err, arcade.Code(err), code, says)
	}
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

func second[T any](_ T, err error) error { return err }
