package tanks

import "github.com/hovershell/hovershell/sim"

func (c *capture) moveFlag(base *teamBase) {
	if t := base.carrier; t != nil {
		base.flag = t.at
		if !t.alive() {
			c.drop(t)
		}
		return
	}
	t := c.nearestTo(base)
	switch {
	case t != nil && c.mode.Team(t.seat) != base.team:
		base.carrier, base.flag, base.returnAt = t, t.at, 0
		t.carrying, t.shieldUntil = true, 0
		c.flagEvent(sim.News, base, t.seat, c.mode.Team(t.seat), base.news.taken)
	case t != nil:
		c.flagEvent(sim.News, base, t.seat, base.team, base.news.returned)
		base.restoreFlag()
	case base.dropped() && c.tick >= base.returnAt:
		base.restoreFlag()
		c.flagEvent(sim.News, base, sim.Nobody, base.team, base.news.back)
	}
}

// nearestTo finds who takes or returns a flag that is lying within their reach.
func (c *capture) nearestTo(base *teamBase) (nearest *tank) {
	for t := range c.living {
		if !t.at.within(pickupRadius, base.flag) || base.home() && c.mode.Team(t.seat) == base.team {
			continue
		}
		if nearest == nil || t.at.minus(base.flag).length() < nearest.at.minus(base.flag).length() {
			nearest = t
		}
	}
	return nearest
}

func (c *capture) drop(t *tank) {
	_, base := c.teamBases(t)
	base.carrier, base.returnAt, t.carrying = nil, c.tick+flagReturnTime, false
	c.flagEvent(sim.News, base, t.seat, base.team, base.news.dropped)
}

// scoreFlag needs the carrier's own flag to be at home.
func (c *capture) scoreFlag(base *teamBase) {
	t := base.carrier
	if t == nil {
		return
	}
	if own, _ := c.teamBases(t); own.home() && t.at.within(pickupRadius, own.at) {
		own.captures++
		t.captures++
		t.carrying = false
		c.award(t, capturePoints)
		c.flagEvent(sim.Scored, base, t.seat, own.team, base.news.captured)
		base.restoreFlag()
	}
}

func (c *teamBase) restoreFlag() { c.flag, c.carrier, c.returnAt = c.at, nil, 0 }

func (c *capture) flagEvent(kind sim.EventKind, about *teamBase, seat sim.Seat, goodFor sim.Team, text string) {
	c.announce(newsLife, about.flag, sim.Event{Kind: kind, Seat: seat, Team: goodFor, Text: text})
}
