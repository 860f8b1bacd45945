package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Info describes a room at one moment.
type Info struct {
	Name string
	// Game does not travel between processes, which have their own. See [Catalog.Resolve].
	Game *sim.Game `json:"-"`
	// Listed rooms are public: they are in the lobby, and quick match fills them.
	Listed bool
	// Rated rooms are the public ones with their game's default options.
	Rated bool
	// Permanent rooms are listed ones that an admin made, which quick match leaves alone.
	Permanent bool
	// Ladder rooms are the quick matches of bots, where people may only watch.
	Ladder bool
	// Tournament names the one whose match is played here, if any.
	Tournament string
	Mode       sim.Mode
	// Map is the one in play.
	Map string
	// Options are those of the round in play.
	Options spec.Options
	// Players leaves out the built-in bots.
	Players, Watchers int
	Phase             Phase
	// TimeLeft is what remains of the phase. It is zero in a round with no clock, and
	// while waiting, except that a paused round shows its own clock.
	TimeLeft time.Duration
	// Paused is set from a restart until the round goes on, which is ResumesIn at the latest.
	Paused    bool
	ResumesIn time.Duration
	// TickTook and TickLate are recent averages.
	TickTook, TickLate time.Duration
	// LastResult is the ID of its last round that gave a [Result].
	LastResult int64
	// Node and Region say where in a cluster it runs.
	Node, Region string
}

// SortFullestFirst puts rooms in the order of the lobby.
func SortFullestFirst(rooms []Info) {
	slices.SortFunc(rooms, func(a, b Info) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name)) })
}
