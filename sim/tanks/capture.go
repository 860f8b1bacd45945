package tanks

import (
	"strconv"

	"github.com/hovershell/hovershell/sim"
)

// A capture is the contest of ctf.
type capture struct {
	*match
	teams [2]camp // blue, red
}

// A camp is one team's base and flag.
type camp struct {
	team           sim.Team
	baseID, flagID uint32
	base, flag     vector
	spawns         []vector
	carrier        *tank
	returnAt       int // of a flag that was dropped
	captures       int
	news           flagNews
	toBase, toFlag field // for the bots alone
}

type flagNews struct{ taken, dropped, returned, back, captured string }

func (c *camp) home() bool    { return c.carrier == nil && c.returnAt == 0 }
func (c *camp) dropped() bool { return c.returnAt != 0 }

func newCapture(m *match, l *layout) *capture {
	c := &capture{match: m}
	m.dealSpawns(l.spawns, func(at vector) int { return at.minus(l.bases[0].at).length() - at.minus(l.bases[1].at).length() })
	for i, color := range [...]string{"blue", "red"} {
		camp, flag := &c.teams[i], color+" flag"
		camp.team, camp.baseID, camp.flagID, camp.base, camp.flag = sim.Blue+sim.Team(i), m.newID(), m.newID(), l.bases[i].at, l.bases[i].at
		camp.news = flagNews{"took the " + flag, "dropped the " + flag, "returned the " + flag, "The " + flag + " is back", "captured the " + flag}
		for seat := i; seat < sim.MaxSeats; seat += 2 {
			camp.spawns = append(camp.spawns, m.spawns[seat])
		}
	}
	return c
}

func (c *capture) camps(t *tank) (own, other *camp) {
	i := c.mode.Team(t.seat) - sim.Blue
	return &c.teams[i], &c.teams[1-i]
}

func (c *capture) admit(t *tank) {
	own, _ := c.camps(t)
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
		camp := &c.teams[i]
		c.list(scene, camp.baseID, baseKind, sim.Nobody, camp.base).Team = camp.team
		flag, side := c.list(scene, camp.flagID, flagKind, sim.Nobody, camp.flag), &scene.Sides[camp.team]
		flag.Team, flag.Variant, side.Points = camp.team, "home", camp.captures
		if t := camp.carrier; t != nil {
			flag.Variant, flag.Owner, flag.VX, flag.VY, side.Status = "carried", t.seat, int32(t.velocity.x), int32(t.velocity.y), "flag taken"
			if own, _ := c.camps(t); !own.home() {
				scene.Scores[t.seat].Status = "get your flag back"
			}
		} else if camp.dropped() {
			flag.Variant, flag.Timer, side.Status = "dropped", int32(camp.returnAt-c.tick), "flag dropped"
		}
	}
}

func (c *capture) figures(t *tank) []sim.Figure {
	return []sim.Figure{{Name: "captures", Value: strconv.Itoa(t.captures)}}
}
