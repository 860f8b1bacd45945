// Package stepped makes a game stand still until a test steps it, so that a
// player who reacts to what it sees is never late, however busy the machine.
// The room around the game ticks as usual, so give its round an hour.
package stepped

import (
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/sim"
)

// Inputs are what the players are asking for.
type Inputs = sim.BySeat[sim.Input]

// A Game controls the match that a room is playing. It suits one room.
type Game struct {
	// Served is the game to give to the server.
	Served sim.Game

	t       testing.TB
	mu      sync.Mutex // guards playing, and every match
	playing *match
}

// New wraps a game, and gives all its rounds the same seed.
func New(t testing.TB, game sim.Game) *Game {
	g := &Game{Served: game, t: t}
	g.Served.New = func(settings sim.Settings) sim.Match {
		settings.Seed = 1
		return &match{game: g, rules: game.New(settings)}
	}
	return g
}

// Scene waits for a round to be in play, and returns how it stands.
func (g *Game) Scene() (scene *sim.Scene) {
	g.t.Helper()
	g.StepWhen("a round in play", 0, func(now *sim.Scene, _ *Inputs) bool {
		scene = now
		return true
	})
	return scene
}

// Advice returns what the game's best bot would do in a seat. Call Scene first.
func (g *Game) Advice(seat sim.Seat) sim.Input {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.playing.rules.Bot(seat, sim.Insane)
}

// StepWhen waits until [Game.StepIf] succeeds. what names the condition in a failure.
func (g *Game) StepWhen(what string, steps int, ready func(*sim.Scene, *Inputs) bool) {
	g.t.Helper()
	host.Eventually(g.t, what, func() bool { return g.StepIf(steps, ready) })
}

// StepIf shows ready the players' newest inputs. If it accepts them, the match
// takes that many steps with those inputs, or fewer if it ends.
func (g *Game) StepIf(steps int, ready func(*sim.Scene, *Inputs) bool) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	m := g.playing
	if m == nil {
		return false
	}
	var scene sim.Scene
	m.rules.Paint(&scene)
	if !ready(&scene, &m.inputs) {
		return false
	}
	for ; steps > 0 && !m.rules.Over(); steps-- {
		m.kills = append(m.kills, m.rules.Step(&m.inputs)...)
	}
	return true
}
