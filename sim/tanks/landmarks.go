package tanks

import "github.com/hovershell/hovershell/sim"

// landmarks leaves out pickups, which are too many to point to.
func landmarks(scene *sim.Scene) (found []sim.Landmark) {
	for i := range scene.Entities {
		e := &scene.Entities[i]
		mark := sim.Landmark{X: int(e.X) / pixel, Y: int(e.Y) / pixel, Target: true}
		switch {
		case e.Kind == flagKind:
			mark.Color, mark.Target = sim.SeatColor(sim.Nobody, e.Team), false
			mark.Color.Glyph = 'F'
		case e.Kind == droneKind:
			mark.Color = soloPalette[seatInk(hullInks, sim.Nobody)]
		case e.Kind == targetKind:
			mark.Color, mark.Target = soloPalette[targetInks[e.Variant]], e.Variant != ramVariant
		case e.Kind == markerKind && e.Variant == aimVariant:
			mark.Color = soloPalette[bounceInk]
			mark.Color.Glyph = '+'
		default:
			continue
		}
		found = append(found, mark)
	}
	return found
}
