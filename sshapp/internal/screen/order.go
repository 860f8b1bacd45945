package screen

// A new colour takes more bytes than a move of the cursor, so a patch draws all
// that one pen can before it takes another.

// A group is a pen's changes, in reading order. Spaces take any foreground, so a
// group of them alone has unknownInk.
type group struct {
	pen         Style
	first, last int32
}

const endOfGroup = -1

func (p *Patch) groupByPen() {
	p.groups = p.groups[:0]
	for rest := p.changes; len(rest) > 0; {
		pen, n := firstRun(rest)
		first := int32(len(p.changes) - len(rest))
		for i := range rest[:n] {
			rest[i].next = first + int32(i) + 1
		}
		rest[n-1].next = endOfGroup
		if g := p.groupFor(pen, &rest[0]); g != nil {
			p.changes[g.last].next, g.last = first, first+int32(n)-1
		} else {
			p.groups = append(p.groups, group{pen, first, first + int32(n) - 1})
		}
		rest = rest[n:]
	}
}

// firstRun counts the changes that lie side by side, and that one pen draws.
func firstRun(changes []change) (pen Style, n int) {
	start := changes[0].at
	for pen = (Style{FG: unknownInk, BG: changes[0].cell.BG}); n < len(changes); n++ {
		c := &changes[n]
		blank := c.cell.Rune == ' ' && c.cell.FG&Reverse == 0
		if c.at.X != start.X+n || c.at.Y != start.Y || c.cell.BG != pen.BG || !blank && pen.FG != unknownInk && pen.FG != c.cell.FG {
			break
		}
		if !blank {
			pen.FG = c.cell.FG
		}
	}
	return pen, n
}

// groupFor returns nil for a new pen. Spaces join a group that passes close by, as
// where a piece has just been.
func (p *Patch) groupFor(pen Style, c *change) (found *group) {
	const near = 4
	for i := range p.groups {
		g := &p.groups[i]
		switch {
		case g.pen.BG != pen.BG:
		case pen.FG != unknownInk && g.pen.FG == pen.FG:
			return g
		case pen.FG != unknownInk || g.pen.FG&Reverse != 0:
		case g.pen.FG == unknownInk:
			found = g
		default:
			if by := c.at.Sub(p.changes[g.last].at); by.Y <= 1 && by.X >= -near && by.X <= near {
				return g
			}
		}
	}
	return found
}

// cheapest picks the group that takes the fewest bytes to begin.
func (p *Patch) cheapest(groups []group) (best int) {
	const recolor, reverse = 10, 3
	bestCost := 1 << 30
	for i := range groups {
		pen, cost := groups[i].pen, 0
		if pen.FG != unknownInk && (pen.FG^p.pen.FG)&^Reverse != 0 {
			cost += recolor
		}
		if (pen.FG^p.pen.FG)&Reverse != 0 {
			cost += reverse
		}
		if pen.BG != p.pen.BG {
			cost += recolor
		}
		if cost >= bestCost {
			continue
		}
		if by := p.changes[groups[i].first].at.Sub(p.cursor); by.Y >= -1 && by.Y <= 1 {
			cost += stepLength(by)
		} else {
			cost += typicalJump
		}
		if cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}
