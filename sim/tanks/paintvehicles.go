package tanks

import "github.com/hovershell/hovershell/sim"

var (
	hullSprite   = sprite{"###", "###", "###"}
	shieldSprite = sprite{".....", "#...#", "#...#", "#...#", "....."}
	droneSprites = map[string]sprite{
		rammerVariant: {".#.", "###", "#.#"},
		gunnerVariant: {"###", "#.#", "###"},
		sniperVariant: {"###", ".#.", ".#."},
		heavyVariant:  {".###.", "##.##", "#...#", "##.##", ".###."},
	}
)

// compass is the eight neighbours of a pixel, clockwise from the right.
var compass = [8]vector{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

const (
	barrelReach = 21 * pixel / 8
	shapeReach  = 5 * pixel / 2
)

var hullStencils, dartStencils = newStencils(hullShape), newStencils(dartShape)

// hullShape has a pointed nose and two pods behind.
func hullShape(ahead, aside int) bool {
	return aside <= 390 && ahead >= -440 && 2*ahead+3*aside <= 1330 && ahead <= 470 && (ahead > -250 || aside > 160)
}

// dartShape is a rammer, which has no gun to show where it is going.
func dartShape(ahead, aside int) bool {
	return ahead+2*aside <= 540 && 2*ahead+aside >= -400 && ahead >= -400
}

func (b brush) vehicle(e *sim.Entity) {
	at, hull := placeOf(e), seatInk(hullInks, e.Owner)
	if e.Flags&hitFlag != 0 {
		hull = flashInk
	}
	if e.Flags&boostFlag != 0 {
		b.exhaust(e)
	}
	switch {
	case e.Flags&shieldFlag == 0:
	case b.detailed():
		b.ring(at, shapeReach-tile/b.perTile*3/4, shapeReach+pixel/8, shieldInk)
	default:
		b.stamp(shieldSprite, at, shieldInk)
	}
	switch {
	case e.Variant == rammerVariant && b.detailed():
		b.fill(dartStencils, at, e.Heading, hull)
	case e.Kind == droneKind:
		b.stamp(droneSprites[e.Variant], at, hull)
	case b.detailed():
		b.fill(hullStencils, at, e.Heading, hull)
	default:
		b.stamp(hullSprite, at, hull)
	}
	if e.Variant != rammerVariant {
		b.barrel(e)
	}
	if b.detailed() {
		b.health(e)
	}
}

// barrel is the owner's colour, or that of what the tank has picked up.
func (b brush) barrel(e *sim.Entity) {
	ink := seatInk(barrelInks, e.Owner)
	switch {
	case e.Flags&rapidFlag != 0:
		ink = rapidInk
	case b.detailed(), e.Kind == tankKind && e.Variant != "":
		ink = steelInk
	}
	if b.detailed() {
		b.line(placeOf(e), nearest(e.Aim, 32), 0, barrelReach, ink)
		return
	}
	b.dot(placeOf(e), compass[nearest(e.Aim, 8)/(fullTurn/8)].scaled(2*pixel, 1), ink)
}

// exhaust trails a tank that boosts.
func (b brush) exhaust(e *sim.Entity) {
	speed := vector{int(e.VX), int(e.VY)}
	if speed == (vector{}) {
		return
	}
	behind := func(distance int) vector { return placeOf(e).minus(speed.scaled(distance, speed.length())) }
	if b.detailed() {
		b.ring(behind(7*pixel/2), 0, pixel/2, emberInk)
	}
	b.ring(behind(5*pixel/2), 0, 3*pixel/4, fireInk)
}

// health is a bar under whatever has been hurt.
func (b brush) health(e *sim.Entity) {
	full := max(int(e.Count), 1)
	if e.Kind == tankKind {
		full = maxHealth
	}
	if int(e.Value) >= full {
		return
	}
	centre, half := b.dotOf(placeOf(e)), b.dots(5*pixel/4)
	for x := range 2*half + 1 {
		ink := emberInk
		if x*full < int(e.Value)*(2*half+1)-full/2 {
			ink = repairInk
		}
		b.Set(centre.x-half+x, centre.y+b.dots(shapeReach), ink)
	}
}
