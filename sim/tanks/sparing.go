package tanks

import "github.com/hovershell/hovershell/sim"

const sparedStatus = "bots wait for your move"

// Spare implements [sim.Sparer].
func (m *match) Spare(spared, bots sim.BySeat[bool]) { m.spared, m.builtIn = spared, bots }

// isSpared leaves out a tank that was pushed onto a flag.
func (m *match) isSpared(t *tank) bool { return m.spared[t.seat] && !t.carrying }

// harms reports whether a seat's shots hit a tank. A bot's pass through one that is spared, which is then no cover.
func (m *match) harms(owner sim.Seat, t *tank) bool {
	passes := m.builtIn[owner] && m.isSpared(t)
	return m.hostile(owner, t.seat) && !passes
}
