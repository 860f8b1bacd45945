package ssh

import (
	"fmt"
	"strings"
	"testing"
	"time"

	socket "github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// A slowMatch takes longer than a tick to step, so its ticks are late on any machine.
type slowMatch struct{ sim.Match }

func (m slowMatch) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	<-time.After(100 * time.Millisecond)
	return m.Match.Step(inputs)
}

func TestACrowdedServerIsFullWhileItsTicksRunLate(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	game.New = func(settings sim.Settings) sim.Match { return slowMatch{tanks.Game().New(settings)} }
	h := host.StartServer(t, server.New(game), "--max-per-ip", "0")
	watch := func() (*socket.Client, error) {
		c, err := socket.Dial(t.Context(), h.WebSocket(), socket.Options{})
		check(t, err)
		t.Cleanup(func() { _ = c.Close() })
		_, err = c.Join(t.Context(), &protocol.Join{Room: "den", Watch: true})
		return c, err
	}
	play(t, person(t, h, "ada"), fight)
	var crowd []*socket.Client
	for range 100 {
		c, err := watch()
		check(t, err)
		crowd = append(crowd, c)
	}
	h.WaitOutput("ticks run late")
	expectPlainRefusal(t, person(t, h, "bob").Open(t, alone), 1, "The server is full")
	if _, err := watch(); !strings.Contains(fmt.Sprint(err), "The server is full") {
		t.Errorf("a browser was told %v", err)
	}
	for _, c := range crowd[:10] {
		_ = c.Close()
	}
	h.WaitOutput("newcomers are let in again")
	_, err := watch()
	check(t, err)
}
