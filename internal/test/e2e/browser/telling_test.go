package browser

import (
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

// A polo is a game that the page has never heard of, and that says all it can.
type polo struct {
	sim.Match
	kill, over *atomic.Bool
}

func (p polo) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	if !p.kill.Swap(false) {
		return nil
	}
	return []sim.Kill{{Killer: 2, Victim: 1, Cause: sim.Cause{With: "ball", Bounced: true}}}
}

func (p polo) Over() bool { return p.over.Load() }

func (p polo) Paint(scene *sim.Scene) {
	p.Match.Paint(scene)
	scene.Labels = append(scene.Labels, sim.Label{X: 9, Y: 9, Text: "<b>goal</b>"})
	scene.Events = append(scene.Events, sim.Event{ID: 1, Kind: sim.Scored, Life: 1, Seat: 2, Team: sim.Red, Text: "found the net"})
	scene.Sides[sim.Red] = sim.Side{Points: 4, Status: "in possession"}
	scene.Scores[1].Meters[0] = sim.Meter{Name: "stamina", Value: 2, Max: 5}
}

func (p polo) Figures(sim.Seat) []sim.Figure { return []sim.Figure{{Name: "passes", Value: "17"}} }

func TestThePageShowsWhatAnyGameSays(t *testing.T) {
	t.Parallel()
	var kill, over atomic.Bool
	game := snakes.Game()
	game.Name, game.Modes = "polo", []sim.Mode{{Name: "league", Goal: "Score.", Teams: true, Objective: "goals"}}
	game.New = func(settings sim.Settings) sim.Match {
		settings.Mode = snakes.Game().Modes[0]
		return polo{snakes.Game().New(settings), &kill, &over}
	}
	h := host.StartServer(t, server.New(game))
	p := browser.Open(t, h.URL("/?game=polo&room=pitch&bots=off&seats=2&seconds=3600"), desktop)
	p.SignUp("ada")
	p.WaitText("#banner", "Waiting")
	joinPeer(t, h.HTTP, &protocol.Join{Name: "bob", Room: "pitch"})

	p.WaitText("#stage .label", "<b>goal</b>")
	p.WaitText("#news", "bob found the net")
	p.WaitText("#top", "4 ▲", "red in possession")
	p.WaitText("#meters", "stamina", "2")
	p.Press("?")
	p.WaitText("#legend", "apple")
	p.WaitVisible("#legend rect")
	p.Press("?")

	// The verdict is brief, so the page keeps it for the test.
	p.Is("new MutationObserver(() => { globalThis.verdict ||= document.getElementById('death').textContent }).observe(document, {childList: true, subtree: true})")
	kill.Store(true)
	p.WaitFor("globalThis.verdict === 'Killed by bob with a bounced ball'")
	over.Store(true)
	p.WaitText("#figures", "passes", "17", "nemesis", "bob")
}
