package tanks

import "slices"

// A site is where a pickup or a base stands.
type site struct {
	at   vector
	kind string
}

func (s site) cell() cell { return cell{s.at.x / tile, s.at.y / tile} }

// placeMissingSites finds places for the bases and the weapons on a map that marks none.
// Each pair lies alike for both sides, on a map that is the same after half a turn.
func (l *layout) placeMissingSites() {
	var open []vector
	for n, steps := range &l.reachOn(&l.grid).steps {
		if steps != unreachable {
			open = append(open, node(n).position())
		}
	}
	low, high := open[0], open[len(open)-1]
	for _, at := range open {
		low.x, high.x = min(low.x, at.x), max(high.x, at.x)
	}
	middle, size := low.plus(high).scaled(1, 2), high.minus(low)
	along, across := vector{1, 0}, vector{0, 1}
	if size.y > size.x {
		along, across = across, along
	}
	// pair finds the open places nearest to the two that lie opposite each other at
	// an offset from the middle. It keeps to their distance along the arena above all.
	pair := func(offset vector) (places [2]vector) {
		for i, wanted := range [...]vector{middle.minus(offset), middle.plus(offset)} {
			least := -1
			for _, at := range open {
				gap := at.minus(wanted)
				if cost := 4*abs(gap.dot(along)) + abs(gap.dot(across)); least < 0 || cost < least {
					cost += l.crowdingAt(at)
					if least < 0 || cost < least {
						places[i], least = at, cost
					}
				}
			}
			slices.Reverse(open)
		}
		return places
	}
	if l.bases[0].kind == "" {
		for i, at := range pair(along.scaled(size.dot(along)*5, 12)) {
			l.bases[i] = site{at, baseKind}
		}
	}
	if !slices.ContainsFunc(l.pickups, func(s site) bool { return s.kind == weaponKind }) {
		for _, at := range pair(across.scaled(size.dot(across), 4)) {
			l.pickups = append(l.pickups, site{at, weaponKind})
		}
	}
}

// crowdingAt is the cost of being on top of a spawn or a pickup.
func (l *layout) crowdingAt(at vector) int {
	const gap, cost = 2 * pickupRadius, 6 * tile
	if slices.ContainsFunc(l.pickups, func(s site) bool { return s.at.within(gap, at) }) ||
		slices.ContainsFunc(l.spawns, func(c cell) bool { return c.centre().within(gap, at) }) {
		return cost
	}
	return 0
}
