package art

import (
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

// legend is in the order of the game's.
func (c *catalog) legend() sim.Sheet {
	of := func(side float64, e sim.Entity) sketch.Portrait {
		return sketch.Portrait{Side: side, Sprites: c.place(nil, &sim.Scene{Entities: []sim.Entity{e}}, sim.Mode{})}
	}
	tile := func(sheet int) sketch.Portrait {
		return sketch.Portrait{Side: 3.2, Sprites: []sim.Sprite{{Sheet: sheet}}}
	}
	a := func(side float64, kind, variant string) sketch.Portrait {
		return of(side, sim.Entity{Kind: kind, Variant: variant})
	}
	return sketch.Legend(c.sheets, []sketch.Portrait{
		of(4.6, sim.Entity{Kind: "tank", Owner: 1, Value: tankHealth}), of(4, sim.Entity{Kind: "shell", Owner: 1}), tile(c.wall), tile(c.cover),
		a(4.4, "repair", ""), a(4.4, "rapid", ""), a(4.4, "weapon", "beam"), a(4.4, "weapon", "scatter"), a(4.4, "weapon", "mines"),
		of(3.6, sim.Entity{Kind: "mine", Owner: 2}),
		{Side: 4.8, Sprites: []sim.Sprite{{Sheet: c.flags[sim.Red]}}}, of(8, sim.Entity{Kind: "base", Team: sim.Blue}),
		a(4.6, "arrival", ""), a(4.6, "drone", "rammer"), a(4.6, "drone", "gunner"), a(5.6, "drone", "sniper"), a(4.6, "drone", "heavy"),
		a(6, "target", "ram"), a(5, "target", "shoot"), a(5, "target", "bounce"), a(3.4, "marker", "aim"),
	})
}
