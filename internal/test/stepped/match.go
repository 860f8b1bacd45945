package stepped

import "github.com/hovershell/hovershell/sim"

// A match is the room's side of a stepped game.
type match struct {
	game   *Game
	rules  sim.Match
	inputs Inputs
	kills  []sim.Kill // since the room's last tick
}

// Step only takes the inputs, and hands over what the test's steps have done.
func (m *match) Step(inputs *Inputs) []sim.Kill {
	defer m.lock()()
	kills := m.kills
	m.game.playing, m.inputs, m.kills = m, *inputs, nil
	return kills
}

// Over waits for the last kills to be handed over.
func (m *match) Over() bool {
	defer m.lock()()
	return m.rules.Over() && m.kills == nil
}

func (m *match) Join(seat sim.Seat) {
	defer m.lock()()
	m.rules.Join(seat)
}

func (m *match) Leave(seat sim.Seat) {
	defer m.lock()()
	m.rules.Leave(seat)
}

func (m *match) Bot(seat sim.Seat, level sim.Level) sim.Input {
	defer m.lock()()
	return m.rules.Bot(seat, level)
}

func (m *match) Paint(scene *sim.Scene) {
	defer m.lock()()
	m.rules.Paint(scene)
}

func (m *match) lock() (unlock func()) {
	m.game.mu.Lock()
	return m.game.mu.Unlock
}
