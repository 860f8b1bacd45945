package browser

import (
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// A staged match stands still until the test has seat 1 win it by a bounced kill.
type staged struct {
	sim.Match
	wins  *atomic.Bool
	level *atomic.Value
	won   bool
}

func (m *staged) Over() bool { return m.won }

func (m *staged) Bot(_ sim.Seat, level sim.Level) sim.Input {
	m.level.Store(level)
	return sim.Input{}
}

func (m *staged) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	m.won = m.wins.Swap(false)
	if !m.won {
		return nil
	}
	return []sim.Kill{{Killer: 1, Victim: 2, Cause: sim.Cause{With: "shell", Bounced: true}}}
}

func (m *staged) Paint(scene *sim.Scene) {
	m.Match.Paint(scene)
	if m.won {
		scene.Scores[1].Points = 1
	}
}

func TestANewcomerMeetsEasyBotsGainsGoalsAndChoosesHarderOnes(t *testing.T) {
	t.Parallel()
	var wins atomic.Bool
	var level atomic.Value
	game := tanks.Game()
	game.New = func(s sim.Settings) sim.Match { return &staged{Match: tanks.Game().New(s), wins: &wins, level: &level} }
	h := host.StartServer(t, server.New(game))
	p := browser.Open(t, h.URL("/"), phone)
	meets := func(want sim.Level) {
		p.WaitUntil("bots that are "+string(want), func() bool { return level.Load() == want })
	}
	p.SignUp("ada")
	meets(sim.Easy)

	// The results are brief, so the page keeps them for the test.
	p.Is("new MutationObserver(() => { globalThis.gained ||= document.getElementById('gains').textContent }).observe(document, {childList: true, subtree: true})")
	wins.Store(true)
	p.WaitFor("['bounced off a wall', 'Most kills in a round: 1', 'Day 1', 'Next goal'].every((text) => globalThis.gained?.includes(text))")
	p.Click("#open-menu")
	p.WaitText("#menu-bots", "auto: easy")
	p.Choose("#menu-bots", "insane")
	p.Click("#menu .primary")
	meets(sim.Insane)

	joinPeer(t, h.HTTP, &protocol.Join{Name: "bob"})
	meets(sim.Normal)
	p.WaitFor("document.getElementById('menu-bots').labels[0].hidden")

	p.Go("about:blank")
	h.WaitOutput(`disconnected" name=ada`) // her seat is kept from then on
	p.Go(h.URL("/?again#/goals"))
	p.WaitText("#streak", "Streak: ")
	p.WaitText("#goal-lists", "tanks: 3 of", "Most kills in one life")
	p.Click("#goal-lists [aria-label='Try: Capture a flag']")
	p.Click("#question-yes") // she still has her seat in the round with bob
	p.WaitText("#where", "ctf")
}
