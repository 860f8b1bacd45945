// Package art has the sprites of tanks, in the look of the browser's view from above.
//
// Like that view, it knows a scene only by what docs/tanks.md says of terrain and entities.
// Lengths are in board pixels, and everything is drawn facing right.
package art

import (
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

type (
	pen   = sketch.Pen
	point = sketch.Point
	color = sketch.Color
)

var middle point

// A catalog has the index of each sheet.
type catalog struct {
	sheets []sim.Sheet

	wall, cover, arrival, warning, exhaust, flash, shield, charge, beam, sparks, blast, ripple, health int

	bases, carriers, flags                   [3]int // by team
	mines, hulls, shells                     sim.BySeat[int]
	redHull                                  int
	pickups, targets, drones, turrets, marks map[string]int
}

// New returns the game's art.
func New() *sim.Art {
	c := newCatalog()
	return &sim.Art{
		Sheets: c.sheets, Place: c.place, Map: describeMap, Background: drawMap,
		Own: sketch.Own(2.6), Ghost: sketch.Ghost(1.3), Legend: c.legend(),
	}
}

func (c *catalog) add(sheet sim.Sheet) int {
	c.sheets = append(c.sheets, sheet)
	return len(c.sheets) - 1
}

// newCatalog goes from the floor up, so that what is dangerous is never hidden.
func newCatalog() *catalog {
	c := new(catalog)
	byTeam := func(sheet func(color) sim.Sheet) (indexes [3]int) {
		for team := range indexes {
			indexes[team] = c.add(sheet(colorOf(sim.Seat(team))))
		}
		return indexes
	}
	bySeat := func(sheet func(color) sim.Sheet) (indexes sim.BySeat[int]) {
		for seat := range indexes {
			indexes[seat] = c.add(sheet(colorOf(sim.Seat(seat))))
		}
		return indexes
	}
	c.bases, c.wall, c.cover = byTeam(base), c.add(wall()), c.add(cover())
	c.marks = map[string]int{"next": c.add(nextMark()), "aim": c.add(aimMark())}
	c.targets = map[string]int{"ram": c.add(hoop()), "shoot": c.add(bullseye(sketch.Amber, false)), "bounce": c.add(bullseye(pink, true))}
	c.pickups = map[string]int{
		"repair": c.add(pickup(sketch.Green, cross)), "rapid": c.add(pickup(sketch.Violet, chevrons)),
		"beam": c.add(pickup(sketch.Cyan, bolt)), "scatter": c.add(pickup(sketch.Amber, pellets)), "mines": c.add(pickup(red, spikes)),
	}
	c.mines, c.arrival, c.warning, c.carriers = bySeat(mine), c.add(arrival()), c.add(warning()), byTeam(carrier)
	c.ripple, c.blast, c.exhaust = c.add(ripple()), c.add(blast()), c.add(exhaust())
	c.hulls, c.redHull = bySeat(func(paint color) sim.Sheet { return hull(paint, false) }), c.add(hull(colorOf(sim.Seat(sim.Red)), true))
	c.drones = map[string]int{
		"rammer": c.add(drone(sketch.Mirrored(1.9, 0.05, -0.9, 1.15, -1.3, 0.4))),
		"gunner": c.add(drone(sketch.Mirrored(1.25, 0.55, 0.55, 1.25, -0.55, 1.25, -1.25, 0.55))),
		"sniper": c.add(drone(sketch.Mirrored(1.3, 0.1, 0.1, 1.35, -0.2, 1.35, -1.4, 0.1))),
		"heavy":  c.add(drone(sketch.Mirrored(1.8, 1.1, 1.3, 1.7, -1.4, 1.7, -1.8, 1.2))),
	}
	c.turrets = map[string]int{
		"": c.add(turret(sketch.Steel, 2.1, 0)), "rapid": c.add(turret(sketch.Violet, 2.1, 0)), "mines": c.add(turret(red, 1.5, 0)),
		"beam": c.add(turret(sketch.Cyan, 2.8, 0)), "scatter": c.add(turret(sketch.Amber, 2, -0.35, 0.35, 0)),
	}
	c.turrets["gunner"], c.turrets["sniper"], c.turrets["heavy"] = c.turrets[""], c.turrets["beam"], c.turrets["scatter"]
	c.flash, c.shield, c.charge, c.flags, c.health = c.add(flash()), c.add(shield()), c.add(charge()), byTeam(flag), c.add(health())
	c.sparks, c.beam, c.shells = c.add(sparks()), c.add(beam()), bySeat(shell)
	return c
}

var pink, red, grey = sketch.RGB(0xff6bdf), sketch.RGB(0xff4f5e), sketch.RGB(0xa4aebe)

// colorOf gives the drones' colour for nobody. A team has that of the seat with its number.
func colorOf(seat sim.Seat) color {
	if seat == sim.Nobody {
		return sketch.Magenta
	}
	return sketch.RGB(sim.SeatColor(seat, sim.NoTeam).RGB)
}
