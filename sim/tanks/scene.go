package tanks

import "github.com/hovershell/hovershell/sim"

func (m *match) Paint(scene *sim.Scene) {
	scene.Terrain = sim.Terrain{Columns: m.columns, Rows: m.rows, TileSize: tilePixels, Tiles: m.terrain}
	for i := range m.tanks {
		if t := &m.tanks[i]; t.seated() {
			m.score(t, &scene.Scores[i])
		}
	}
	for _, t := range m.fighters {
		m.listTank(scene, t)
	}
	m.listShots(scene)
	for i := range m.pickups {
		if p := &m.pickups[i]; m.present(p) {
			e := m.list(scene, p.id, p.kind, sim.Nobody, p.at)
			if p.kind == weaponKind {
				e.Variant = p.weapon().variant
			}
		}
	}
	scene.Events = append(scene.Events, m.events...)
	m.rules.show(scene)
	m.paintBoard(scene)
}

// list adds an entity, for the caller to finish before the next is added.
func (m *match) list(scene *sim.Scene, id uint32, kind string, owner sim.Seat, at vector) *sim.Entity {
	scene.Entities = append(scene.Entities, sim.Entity{})
	e := &scene.Entities[len(scene.Entities)-1]
	e.ID, e.Kind, e.Owner, e.Team, e.X, e.Y = id, kind, owner, m.mode.Team(owner), int32(at.x), int32(at.y)
	return e
}

func (m *match) listTank(scene *sim.Scene, t *tank) {
	e := m.list(scene, t.id, tankKind, t.seat, t.at)
	e.VX, e.VY, e.Heading, e.Aim = int32(t.velocity.x), int32(t.velocity.y), int32(t.heading), int32(t.aim)
	e.Value, e.Flags, e.Timer, e.Cooldown = int32(t.health), m.flags(t), int32(max(0, t.loadedAt-m.tick)), int32(t.cooldown)
	e.Variant, e.Count = t.weapon.variant, int32(t.ammo)
	if t.model != nil {
		e.Kind, e.Variant, e.Count = droneKind, t.model.variant, int32(t.model.health)
	}
	if t.target != nil && t.model.speed == 0 {
		e.Kind = targetKind
	}
}

func (m *match) listShots(scene *sim.Scene) {
	for i := range m.shells {
		s := &m.shells[i]
		e := m.list(scene, s.id, shellKind, s.owner, s.at)
		e.VX, e.VY, e.Value = int32(s.velocity.x), int32(s.velocity.y), int32(s.bouncesLeft)
		if s.weapon.shells > 1 {
			e.Variant = scatterVariant
		}
	}
	for _, b := range m.beams {
		e := m.list(scene, b.id, beamKind, b.owner, b.at)
		e.Aim, e.Value, e.Timer = int32(b.angle), int32(b.length), int32(max(0, b.strikesAt()-m.tick))
	}
	for _, mine := range m.mines {
		m.list(scene, mine.id, mineKind, mine.owner, mine.at).Timer = int32(max(0, mine.firedAt+mineArmTime-m.tick))
	}
}

func (m *match) score(t *tank, s *sim.Score) {
	s.Points, s.Alive, s.X, s.Y = t.points, t.alive(), t.at.x/pixel, t.at.y/pixel
	s.Health, s.MaxHealth, s.Status = t.health, maxHealth, m.status(t)
	if !t.alive() {
		return
	}
	s.Meters[0] = sim.Meter{Name: "boost", Value: boostCooldown - t.cooldown, Max: boostCooldown}
	if t.ammo > 0 {
		s.Meters[1] = sim.Meter{Name: t.weapon.variant, Value: t.ammo, Max: t.weapon.ammo}
	}
}

func (m *match) status(t *tank) string {
	switch {
	case !t.alive():
		return "respawning"
	case t.carrying:
		return "carrying the flag"
	case m.isSpared(t) && m.builtIn != sim.BySeat[bool]{}:
		return sparedStatus
	case m.shielded(t):
		return "shield"
	case m.rapid(t):
		return "rapid fire"
	case t.held && m.parked(t):
		return "parked: drive or aim"
	default:
		return ""
	}
}

func (m *match) flags(t *tank) uint32 {
	when := func(set bool, flag uint32) uint32 {
		if set {
			return flag
		}
		return 0
	}
	return when(m.shielded(t), shieldFlag) | when(m.rapid(t), rapidFlag) | when(m.tick < t.flashUntil, hitFlag) |
		when(!t.keyAim.exact, assistFlag) | when(t.boosting(), boostFlag) | when(t.carrying, carrierFlag) | when(m.charging(t), chargeFlag)
}
