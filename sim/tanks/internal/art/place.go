package art

import (
	"cmp"
	"math"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

// The flags of a vehicle's entity.
const (
	shielded = 1
	rapid    = 2
	hit      = 4
	boosting = 16
	charging = 64
)

const (
	tankHealth   = 3
	arrivalTicks = 30
	longestRay   = 128 // board pixels, which is more than the way across any map
)

// A placer collects the sprites of one scene.
type placer struct {
	*catalog
	sprites []sim.Sprite
	// x and y are those of the thing that it is placing.
	x, y int32
}

func (c *catalog) place(sprites []sim.Sprite, scene *sim.Scene, _ sim.Mode) []sim.Sprite {
	p := placer{catalog: c, sprites: sprites}
	p.terrain(&scene.Terrain)
	for i := range scene.Entities {
		if e := &scene.Entities[i]; e.Owner >= sim.Nobody && e.Owner <= sim.MaxSeats && e.Team >= sim.NoTeam && e.Team <= sim.Red {
			p.entity(e)
		}
	}
	for i := range scene.Events {
		p.event(&scene.Events[i])
	}
	return p.sprites
}

func (p *placer) put(sheet, frame int, offset point) {
	p.sprites = append(p.sprites, sim.Sprite{
		Sheet: sheet, Frame: min(max(frame, 0), p.sheets[sheet].Frames-1),
		X: p.x + int32(offset.X*sim.Pixel), Y: p.y + int32(offset.Y*sim.Pixel),
	})
}

// turn puts the frame that is nearest to an angle.
func (p *placer) turn(sheet int, angle float64, offset point) {
	frames := p.sheets[sheet].Frames
	p.put(sheet, (int(math.Round(angle/(2*math.Pi)*float64(frames)))%frames+frames)%frames, offset)
}

// play puts the frame for a moment of an animation.
func (p *placer) play(sheet int, age, life int32, offset point) {
	if age < life && life > 0 {
		p.put(sheet, int(age)*p.sheets[sheet].Frames/int(life), offset)
	}
}

func (p *placer) known(sheets map[string]int, name string) {
	if sheet, ok := sheets[name]; ok {
		p.put(sheet, 0, middle)
	}
}

func radians(angle int32) float64 { return float64(angle) * 2 * math.Pi / sim.FullTurn }

func course(e *sim.Entity) float64 { return math.Atan2(float64(e.VY), float64(e.VX)) }

func (p *placer) terrain(t *sim.Terrain) {
	for i := 0; i < len(t.Tiles) && t.Columns > 0; i++ {
		if tile := t.Tiles[i]; tile >= '1' && tile <= '3' {
			p.x, p.y = int32(i%t.Columns*tileSide+1)*sim.Pixel, int32(i/t.Columns*tileSide+1)*sim.Pixel
			p.put(p.cover, int('3'-tile), middle)
		}
	}
}

func (p *placer) entity(e *sim.Entity) {
	p.x, p.y = e.X, e.Y
	paint := cmp.Or(sim.Seat(e.Team), e.Owner)
	switch e.Kind {
	case "tank":
		if e.Team == sim.Red {
			p.vehicle(e, p.redHull, tankHealth)
		} else {
			p.vehicle(e, p.hulls[paint], tankHealth)
		}
	case "drone":
		if body, ok := p.drones[e.Variant]; ok {
			p.vehicle(e, body, e.Count)
		}
	case "shell":
		p.turn(p.shells[paint], course(e), middle)
	case "beam":
		if e.Timer > 0 {
			p.ray(p.warning, e)
		} else {
			p.ray(p.beam, e)
		}
	case "mine":
		p.put(p.mines[paint], int(e.Timer), middle)
	case "repair", "rapid":
		p.known(p.pickups, e.Kind)
	case "weapon":
		p.known(p.pickups, e.Variant)
	case "base":
		p.put(p.bases[e.Team], 0, middle)
	case "flag":
		if e.Owner != sim.Nobody {
			p.put(p.carriers[e.Team], 0, middle)
			p.put(p.flags[e.Team], 0, point{X: 1, Y: -2})
		} else {
			p.put(p.flags[e.Team], 0, point{X: 0.6, Y: -0.5})
		}
	case "arrival":
		p.play(p.arrival, max(arrivalTicks-1-e.Timer, 0), arrivalTicks, middle)
	case "target":
		p.known(p.targets, e.Variant)
	case "marker":
		p.known(p.marks, e.Variant)
		p.ray(p.warning, e)
	}
}

func (p *placer) vehicle(e *sim.Entity, body int, fullHealth int32) {
	p.turn(body, radians(e.Heading), middle)
	gun := e.Variant
	if gun == "" && e.Flags&rapid != 0 {
		gun = "rapid"
	}
	if turret, ok := p.turrets[gun]; ok {
		p.turn(turret, radians(e.Aim), middle)
	}
	if e.Flags&boosting != 0 {
		p.turn(p.exhaust, course(e), sketch.Polar(course(e), -3))
	}
	if e.Flags&hit != 0 {
		p.put(p.flash, 0, middle)
	}
	if e.Flags&shielded != 0 {
		p.put(p.shield, 0, middle)
	}
	if e.Flags&charging != 0 {
		p.put(p.charge, 0, sketch.Polar(radians(e.Aim), 2.9))
	}
	if e.Value < fullHealth && fullHealth <= mostHealth {
		p.put(p.health, int((fullHealth-1)*mostHealth+e.Value), point{Y: 2.3})
	}
}

// ray lays pieces from the muzzle to the far end. The last overlaps the one before, so as to end there.
func (p *placer) ray(sheet int, e *sim.Entity) {
	const muzzle = 2
	angle, length := radians(e.Aim), min(float64(e.Value)/sim.Pixel, longestRay)
	for from := float64(muzzle); from < length; from += rayPiece {
		// A piece looks the same from both ends, so its sheet has only half a turn.
		p.turn(sheet, 2*angle, sketch.Polar(angle, min(from, length-rayPiece)+rayPiece/2))
	}
}

func (p *placer) event(e *sim.Event) {
	p.x, p.y = e.X, e.Y
	switch e.Kind {
	case sim.Hit:
		p.play(p.sparks, e.Age, e.Life/2, sketch.Polar(radians(e.From), 1.5))
	case sim.Explosion:
		p.play(p.blast, e.Age, e.Life, middle)
	case sim.Collected:
		p.play(p.ripple, e.Age, e.Life/3, middle)
	case sim.Scored:
		p.play(p.ripple, e.Age, e.Life/4, middle)
	}
}
