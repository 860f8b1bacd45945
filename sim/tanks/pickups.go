package tanks

import "github.com/hovershell/hovershell/sim"

type pickup struct {
	id    uint32
	kind  string
	at    vector
	dueAt int
	turn  int // a weapon's place offers each in turn
}

// placePickups starts every weapon's place on the same one, which favours no side.
func (m *match) placePickups(sites []site, turn int) {
	for _, s := range sites {
		m.pickups = append(m.pickups, pickup{id: m.newID(), kind: s.kind, at: s.at, dueAt: firstPickupTime, turn: turn})
	}
}

func (m *match) present(p *pickup) bool { return m.tick >= p.dueAt }

func (p *pickup) weapon() *weapon { return arsenal[p.turn%len(arsenal)] }

// usefulTo keeps an unhurt tank from wasting a repair.
func (p *pickup) usefulTo(t *tank) bool { return p.kind != repairKind || t.health < maxHealth }

// collectPickups serves every tank that reaches a pickup in the same tick.
func (m *match) collectPickups() {
	for i := range m.pickups {
		p := &m.pickups[i]
		if !m.present(p) {
			continue
		}
		for _, t := range m.fighters {
			if t.at.within(pickupRadius, p.at) && t.seated() && t.alive() && p.usefulTo(t) {
				m.announce(collectedLife, p.at, sim.Event{Kind: sim.Collected, Seat: t.seat, Text: m.give(p, t)})
				p.dueAt = m.tick + pickupTime
			}
		}
		if !m.present(p) {
			p.id = m.newID()
			p.turn++
		}
	}
}

// give returns the name of what it gave.
func (m *match) give(p *pickup, t *tank) string {
	switch p.kind {
	case repairKind:
		t.health = maxHealth
		return "repair"
	case rapidKind:
		t.rapidUntil = m.tick + rapidTime
		return "rapid fire"
	default:
		t.arm(p.weapon())
		return t.weapon.variant
	}
}

func (t *tank) arm(w *weapon) { t.weapon, t.ammo = w, w.ammo }
