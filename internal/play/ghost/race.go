package ghost

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A Ghost is a past run at one tick, as one viewer sees it.
type Ghost struct {
	Name string
	State
	// FineX and FineY are in the units of a [sim.Entity], and move smoothly from pixel to pixel.
	FineX, FineY int
	// Lead is how far the viewer's run is ahead: in points, or in a timed mode in
	// milliseconds. Gap says that in words, such as "1.2 s behind". A spectator has neither.
	Lead int
	Gap  string
}

// smoothing is how many ticks on each side of the present go into a ghost's fine position.
const smoothing = 3

// A Race follows one run beside one track. Only one goroutine may use it at a time.
type Race struct {
	track    Track
	timed    bool
	tickRate int

	cursor cursor
	// points are the viewer's. At the latest of them the viewer led by split ticks, and
	// the ghost scored the next at the tick due, if it ever did.
	points, split, due int
}

// NewRace compares times at each point if timed, and otherwise points at each tick.
func NewRace(track Track, timed bool, tickRate int) *Race {
	r := &Race{track: track, timed: timed, tickRate: tickRate, cursor: cursor{rest: track}}
	r.due, _ = track.reached(1)
	return r
}

// At returns the ghost after so many ticks. Before the first, it waits at its start.
func (r *Race) At(tick int) Ghost {
	tick = max(tick, 1)
	if r.cursor.tick > max(1, tick-smoothing) { // a room that moves between nodes plays a moment again
		r.cursor = cursor{rest: r.track}
	}
	r.cursor = r.cursor.at(max(1, tick-smoothing))
	ghost := Ghost{State: r.cursor.at(tick).State}
	for c, near := r.cursor, tick-smoothing; near <= tick+smoothing; near++ {
		c = c.at(near)
		x, y := c.X, c.Y
		if !c.Alive || max(x-ghost.X, ghost.X-x, y-ghost.Y, ghost.Y-y) > 2*smoothing { // it has jumped
			x, y = ghost.X, ghost.Y
		}
		ghost.FineX, ghost.FineY = ghost.FineX+x, ghost.FineY+y
	}
	const samples = 2*smoothing + 1
	ghost.FineX, ghost.FineY = ghost.FineX*sim.Pixel/samples+sim.Pixel/2, ghost.FineY*sim.Pixel/samples+sim.Pixel/2
	return ghost
}

// Against is At for a viewer who has so many points.
func (r *Race) Against(tick, points int) Ghost {
	ghost := r.At(tick)
	if !r.timed {
		ghost.LeadBy(points - ghost.Points)
		return ghost
	}
	if points != r.points {
		if theirs, ok := r.track.reached(points); ok {
			r.split = theirs - tick
		}
		r.points = points
		r.due, _ = r.track.reached(points + 1)
	}
	lead := r.split
	if r.due != 0 {
		lead = min(lead, r.due-tick) // the next point cannot come sooner than now
	}
	ghost.LeadByTime((time.Duration(lead) * time.Second / time.Duration(r.tickRate)).Round(100*time.Millisecond), 1)
	return ghost
}

// LeadBy puts the viewer so many points ahead.
func (g *Ghost) LeadBy(points int) {
	g.Lead, g.Gap = points, gap(points, fmt.Sprint(max(points, -points)))
}

// LeadByTime puts the viewer a time ahead, which is written with so many decimals.
func (g *Ghost) LeadByTime(lead time.Duration, decimals int) {
	g.Lead = int(lead.Milliseconds())
	g.Gap = gap(g.Lead, fmt.Sprintf("%.*f s", decimals, lead.Abs().Seconds()))
}

func gap(lead int, size string) string {
	return [...]string{size + " behind", "level", size + " ahead"}[cmp.Compare(lead, 0)+1]
}
