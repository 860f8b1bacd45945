package tanks

import "github.com/hovershell/hovershell/sim"

func (m *match) Paint(scene *sim.Scene) {
	scene.Terrain = sim.Terrain{Columns: m.columns, Rows: m.rows, TileSize: tilePixels, Tiles: m.terrain}
	for i := range m.tanks {
		if t := &m.tanks[i]; t.seated() {
			scene.Scores[t.seat] = sim.Score{
				Points: t.points, Alive: t.alive(), X: t.at.x / pixel, Y: t.at.y / pixel,
				Health: t.health, MaxHealth: maxHealth, Status: m.status(t),
			}
		}
	}
	for t := range m.living {
		scene.Entities = append(scene.Entities, sim.Entity{
			ID: t.id, Kind: tankKind, Owner: t.seat,
			X: int32(t.at.x), Y: int32(t.at.y), VX: int32(t.velocity.x), VY: int32(t.velocity.y),
			Heading: int32(t.heading), Aim: int32(t.aim),
			Value: int32(t.health), Flags: m.flags(t), Timer: int32(max(0, t.loadedAt-m.tick)),
		})
	}
	for _, s := range m.shells {
		scene.Entities = append(scene.Entities, sim.Entity{
			ID: s.id, Kind: shellKind, Owner: s.owner,
			X: int32(s.at.x), Y: int32(s.at.y), VX: int32(s.velocity.x), VY: int32(s.velocity.y),
			Value: int32(s.bouncesLeft),
		})
	}
	for _, p := range m.pickups {
		if m.present(&p) {
			scene.Entities = append(scene.Entities, sim.Entity{ID: p.id, Kind: p.kind, X: int32(p.at.x), Y: int32(p.at.y)})
		}
	}
	m.paintBoard(scene)
}

func (m *match) status(t *tank) string {
	switch {
	case !t.alive():
		return "respawning"
	case m.shielded(t):
		return "shield"
	case m.rapid(t):
		return "rapid fire"
	default:
		return ""
	}
}

func (m *match) flags(t *tank) (flags uint32) {
	if m.shielded(t) {
		flags |= shieldFlag
	}
	if m.rapid(t) {
		flags |= rapidFlag
	}
	if m.tick < t.flashUntil {
		flags |= hitFlag
	}
	if !t.keyAim.exact {
		flags |= assistFlag
	}
	return flags
}
