package tanks

import (
	"strconv"

	"github.com/hovershell/hovershell/sim"
)

// A capture is the rules of ctf.
type capture struct {
	*match
	teams [2]teamBase // blue, red
}

// A teamBase is one team's base and flag.
type teamBase struct {
	team           sim.Team
	baseID, flagID uint32
	at, flag       vector
	spawns         []vector
	carrier        *tank
	returnAt       int // of a flag that was dropped
	captures       int
	news           flagTexts
	toBase, toFlag field // for the bots alone
}

type flagTexts struct{ taken, dropped, returned, back, captured string }

func (c *teamBase) home() bool    { return c.carrier == nil && c.returnAt == 0 }
func (c *teamBase) dropped() bool { return c.returnAt != 0 }

func newCapture(m *match, l *layout) *capture {
	c := &capture{match: m}
	m.assignSpawns(l.spawns, func(at vector) int { return at.minus(l.bases[0].at).length() - at.minus(l.bases[1].at).length() })
	for i, color := range [...]string{"blue", "red"} {
		base, flag := &c.teams[i], color+" flag"
		base.team, base.baseID, base.flagID, base.at, base.flag = sim.Blue+sim.Team(i), m.newID(), m.newID(), l.bases[i].at, l.bases[i].at
		base.news = flagTexts{"took the " + flag, "dropped the " + flag, "returned the " + flag, "The " + flag + " is back", "captured the " + flag}
		for seat := i; seat < sim.MaxSeats; seat += 2 {
			base.spawns = append(base.spawns, m.spawns[seat])
		}
	}
	return c
}

func (c *capture) teamBases(t *tank) (own, other *teamBase) {
	i := c.mode.Team(t.seat) - sim.Blue
	return &c.teams[i], &c.teams[1-i]
}

func (c *capture) admit(t *tank) {
	own, _ := c.teamBases(t)
	c.spawn(t, c.safeSpawn(t, own.spawns))
}

func (c *capture) release(t *tank) {
	if t.carrying {
		c.drop(t)
	}
}

func (c *capture) over() bool { return false }

// advance settles both flags before any capture, so that neither team comes first.
func (c *capture) advance() {
	for i := range c.teams {
		c.moveFlag(&c.teams[i])
	}
	for i := range c.teams {
		c.scoreFlag(&c.teams[i])
	}
	for t := range c.deadFor(ctfRespawnTime) {
		c.admit(t)
	}
}

func (c *capture) show(scene *sim.Scene) {
	for i := range c.teams {
		base := &c.teams[i]
		c.list(scene, base.baseID, baseKind, sim.Nobody, base.at).Team = base.team
		flag, side := c.list(scene, base.flagID, flagKind, sim.Nobody, base.flag), &scene.Sides[base.team]
		flag.Team, flag.Variant, side.Points = base.team, "home", base.captures
		if t := base.carrier; t != nil {
			flag.Variant, flag.Owner, flag.VX, flag.VY, side.Status = "carried", t.seat, int32(t.velocity.x), int32(t.velocity.y), "flag taken"
			if own, _ := c.teamBases(t); !own.home() {
				scene.Scores[t.seat].Status = "get your flag back"
			}
		} else if base.dropped() {
			flag.Variant, flag.Timer, side.Status = "dropped", int32(base.returnAt-c.tick), "flag dropped"
		}
	}
}

func (c *capture) figures(t *tank) []sim.Figure {
	return []sim.Figure{{Name: "captures", Value: strconv.Itoa(t.captures)}}
}
