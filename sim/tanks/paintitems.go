package tanks

import "github.com/hovershell/hovershell/sim"

var (
	repairSprite  = sprite{".#.", "###", ".#."}
	rapidSprite   = sprite{"#..", ".##", "#.."}
	mineSprite    = sprite{"#.#", ".#.", "#.#"}
	arrivalSprite = sprite{"#.#", "...", "#.#"}
	pennantSprite = sprite{".##", ".##", "..."}
	poleSprite    = sprite{"#..", "#..", "#.."}
	baseSprite    = sprite{"##...##", "#.....#", ".......", ".......", ".......", "#.....#", "##...##"}
	weaponSprites = map[string]sprite{
		beamVariant:    {"..#", ".#.", "#.."},
		scatterVariant: {"#.#", "...", ".#."},
		minesVariant:   {".#.", "#.#", ".#."},
	}
	ballSprite   = sprite{"..#..", ".###.", "#####", ".###.", "..#.."}
	debrisSprite = sprite{"#...#", ".....", "..#..", ".....", "#...#"}
)

// lying paints what tanks drive over.
func (b brush) lying(e *sim.Entity) {
	at := placeOf(e)
	switch e.Kind {
	case repairKind:
		b.stamp(repairSprite, at, repairInk)
	case rapidKind:
		b.stamp(rapidSprite, at, rapidInk)
	case weaponKind:
		b.weapon(e)
	case baseKind:
		b.base(e)
	case arrivalKind:
		b.stamp(arrivalSprite, at, seatInk(mineInks, sim.Nobody))
	case mineKind:
		b.mine(e)
	case beamKind:
		b.beam(e)
	case targetKind:
		b.target(e)
	case markerKind:
		b.marker(e)
	}
}

func (b brush) weapon(e *sim.Entity) {
	at := placeOf(e)
	switch {
	case !b.detailed():
		b.stamp(weaponSprites[e.Variant], at, weaponInk)
	case e.Variant == beamVariant:
		from := at.plus(vector{-pixel, pixel})
		b.line(from.plus(vector{tile/b.perTile + 1, 0}), 7*fullTurn/8, 0, 3*pixel, shieldInk)
		b.line(from, 7*fullTurn/8, 0, 3*pixel, weaponInk)
	case e.Variant == scatterVariant:
		for pellet := range 3 {
			b.ring(at.plus(polar(fullTurn/4+pellet*fullTurn/3, 9*pixel/8)), 0, pixel/2, fireInk)
		}
	default:
		b.spikes(at, weaponInk)
	}
}

func (b brush) base(e *sim.Entity) {
	at, ink := placeOf(e), teamInk(baseInks, e.Team)
	if !b.detailed() {
		b.stamp(baseSprite, at, ink)
		return
	}
	const lamps = 16
	for lamp := range lamps {
		b.dot(at, polar(lamp*fullTurn/lamps, 23*pixel/8), ink)
	}
}

func (b brush) spikes(at vector, ink uint8) {
	b.ring(at, 0, 5*pixel/8, ink)
	for spike := range 4 {
		b.line(at, fullTurn/8+spike*fullTurn/4, 0, 13*pixel/8, ink)
	}
	b.dot(at, vector{}, emberInk)
}

// mine grows its spikes once it is armed.
func (b brush) mine(e *sim.Entity) {
	at, ink := placeOf(e), seatInk(mineInks, e.Owner)
	b.ring(at, 0, 5*pixel/8, ink)
	switch {
	case e.Timer > 0:
	case b.detailed():
		b.spikes(at, ink)
	default:
		b.stamp(mineSprite, at, ink)
	}
}

// beam is dotted while it warns, and solid once it has fired.
func (b brush) beam(e *sim.Entity) {
	at, angle, length, ink := placeOf(e), int(e.Aim), int(e.Value), seatInk(beamInks, e.Owner)
	if e.Timer > 0 {
		b.ray(at, angle, 2*pixel, length, 4*tile/b.perTile, ink)
		return
	}
	if b.detailed() {
		side := polar((angle+fullTurn/4)%fullTurn, tile/b.perTile)
		b.line(at.plus(side), angle, 0, length, ink)
		b.line(at.minus(side), angle, 0, length, ink)
		ink = flashInk
	}
	b.line(at, angle, 0, length, ink)
}

// flying paints what passes over tanks.
func (b brush) flying(e *sim.Entity) {
	at := placeOf(e)
	switch e.Kind {
	case shellKind:
		ink := seatInk(hullInks, e.Owner)
		b.dot(at, vector{}, ink)
		if b.detailed() && e.Variant == "" {
			back := vector{int(-e.VX), int(-e.VY)}
			b.dot(at, back, ink)
			b.dot(at, back.scaled(1, 2), ink)
			b.dot(at, vector{}, flashInk)
		}
	case flagKind:
		b.flag(e)
	}
}

// flag stands beside its carrier, so as to hide none of it.
func (b brush) flag(e *sim.Entity) {
	at, ink := placeOf(e), teamInk(flagInks, e.Team)
	if e.Owner != sim.Nobody {
		at = at.plus(vector{3 * pixel, -pixel})
	}
	if !b.detailed() {
		b.stamp(pennantSprite, at, ink)
		b.stamp(poleSprite, at, steelInk)
		return
	}
	top, half := b.dotOf(at.minus(vector{3 * pixel / 4, 3 * pixel / 2})), b.dots(3*pixel/4)
	for y := 0; y <= 4*half; y++ {
		b.span(top.y+y, top.x, top.x+2*(half-abs(y-half))+1, ink)
		b.Set(top.x, top.y+y, steelInk)
	}
}

func (b brush) event(e *sim.Event) {
	at := vector{int(e.X), int(e.Y)}
	switch {
	case e.Kind == sim.Hit && 3*e.Age < 2*e.Life:
		// Sparks fly from the side that was struck.
		for spark := -1; spark <= 1; spark++ {
			b.line(at, (int(e.From)+fullTurn+spark*fullTurn/12)%fullTurn, 11*pixel/4, 7*pixel/2, fireInk)
		}
	case e.Kind != sim.Explosion:
	case b.detailed():
		b.blast(at, e)
	case 2*e.Age < e.Life:
		b.stamp(ballSprite, at, fireInk)
	default:
		b.stamp(debrisSprite, at, emberInk)
	}
}

// blast swells, cools from the outside, hollows out, and throws pieces.
func (b brush) blast(at vector, e *sim.Event) {
	const stages, pieces = 6, 7
	stage, size := int(e.Age*stages/e.Life), int(e.Size)
	outer := size * (6 + stage) / 10
	inner := outer * max(stage-1, 0) / (stages - 1)
	b.ring(at, inner, outer, emberInk)
	if stage < 4 {
		b.ring(at, inner, outer*(8-stage)/9, fireInk)
	}
	if stage < 2 {
		b.ring(at, 0, outer/2, flashInk)
	}
	ink := fireInk
	if e.Seat != sim.Nobody {
		ink = seatInk(barrelInks, e.Seat)
	}
	for piece := range pieces {
		angle := (int(e.ID%pieces)*fullTurn/17 + piece*fullTurn/pieces) % fullTurn
		b.dot(at, polar(angle, outer+size*stage*(2+piece%3)/16), ink)
	}
}
