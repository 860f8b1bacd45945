package tanks

type pickup struct {
	id    uint32
	kind  string
	at    vector
	dueAt int
}

func (m *match) present(p *pickup) bool { return m.tick >= p.dueAt }

// usefulTo keeps an unhurt tank from wasting a repair.
func (p *pickup) usefulTo(t *tank) bool { return p.kind == rapidKind || t.health < maxHealth }

// collectPickups serves every tank that reaches a pickup in the same tick.
func (m *match) collectPickups() {
	for i := range m.pickups {
		p := &m.pickups[i]
		if !m.present(p) {
			continue
		}
		for t := range m.living {
			if !t.at.within(pickupRadius, p.at) || !p.usefulTo(t) {
				continue
			}
			if p.kind == repairKind {
				t.health = maxHealth
			} else {
				t.rapidUntil = m.tick + rapidTime
			}
			p.id, p.dueAt = m.newID(), m.tick+pickupTime
		}
	}
}
