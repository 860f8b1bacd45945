package tanks

import "github.com/hovershell/hovershell/sim"

var (
	targetSprites = map[string]sprite{
		ramVariant:    {".###.", "#...#", "#...#", "#...#", ".###."},
		shootVariant:  {"###", "###", "###"},
		bounceVariant: {"#.#", "###", "#.#"},
	}
	targetInks = map[string]uint8{ramVariant: ramInk, shootVariant: shootInk, bounceVariant: bounceInk, rammerVariant: shootInk}
)

func (b brush) target(e *sim.Entity) {
	at, ink := placeOf(e), targetInks[e.Variant]
	if e.Flags&hitFlag != 0 {
		ink = flashInk
	}
	switch {
	case !b.detailed():
		b.stamp(targetSprites[e.Variant], at, ink)
	case e.Variant == ramVariant:
		b.ring(at, 7*pixel/4, 5*pixel/2, ink)
	default:
		b.ring(at, 5*pixel/4, 2*pixel, ink)
		b.ring(at, 0, pixel/2, ink)
	}
}

// marker is a spot on a wall, with a dotted line on to its target; or where the next ring will be.
func (b brush) marker(e *sim.Entity) {
	at := placeOf(e)
	if e.Variant != aimVariant {
		b.stamp(arrivalSprite, at, nextInk)
		return
	}
	b.ray(at, int(e.Aim), 3*pixel, int(e.Value)-2*pixel, 3*pixel, nextInk)
	b.stamp(repairSprite, at, bounceInk)
}
