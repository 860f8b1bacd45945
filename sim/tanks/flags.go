package tanks

import "github.com/hovershell/hovershell/sim"

func (c *capture) moveFlag(camp *camp) {
	if t := camp.carrier; t != nil {
		camp.flag = t.at
		if !t.alive() {
			c.drop(t)
		}
		return
	}
	t := c.nearestTo(camp)
	switch {
	case t != nil && c.mode.Team(t.seat) != camp.team:
		camp.carrier, camp.flag, camp.returnAt = t, t.at, 0
		t.carrying, t.shieldUntil = true, 0
		c.tell(sim.News, camp, t.seat, c.mode.Team(t.seat), camp.news.taken)
	case t != nil:
		c.tell(sim.News, camp, t.seat, camp.team, camp.news.returned)
		camp.restoreFlag()
	case camp.dropped() && c.tick >= camp.returnAt:
		camp.restoreFlag()
		c.tell(sim.News, camp, sim.Nobody, camp.team, camp.news.back)
	}
}

// nearestTo finds who takes or returns a flag that is lying within their reach.
func (c *capture) nearestTo(camp *camp) (nearest *tank) {
	for t := range c.living {
		if !t.at.within(pickupRadius, camp.flag) || camp.home() && c.mode.Team(t.seat) == camp.team {
			continue
		}
		if nearest == nil || t.at.minus(camp.flag).length() < nearest.at.minus(camp.flag).length() {
			nearest = t
		}
	}
	return nearest
}

func (c *capture) drop(t *tank) {
	_, camp := c.camps(t)
	camp.carrier, camp.returnAt, t.carrying = nil, c.tick+flagReturnTime, false
	c.tell(sim.News, camp, t.seat, camp.team, camp.news.dropped)
}

// scoreFlag needs the carrier's own flag to be at home.
func (c *capture) scoreFlag(camp *camp) {
	t := camp.carrier
	if t == nil {
		return
	}
	if own, _ := c.camps(t); own.home() && t.at.within(pickupRadius, own.base) {
		own.captures++
		t.captures++
		t.carrying = false
		c.award(t, capturePoints)
		c.tell(sim.Scored, camp, t.seat, own.team, camp.news.captured)
		camp.restoreFlag()
	}
}

func (c *camp) restoreFlag() { c.flag, c.carrier, c.returnAt = c.base, nil, 0 }

func (c *capture) tell(kind sim.EventKind, about *camp, seat sim.Seat, goodFor sim.Team, text string) {
	c.announce(newsLife, about.flag, sim.Event{Kind: kind, Seat: seat, Team: goodFor, Text: text})
}
