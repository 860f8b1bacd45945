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
	Name string `json:"name,omitzero"`
	// Game does not travel between processes, which have their own. See [Catalog.Resolve].
	Game *sim.Game `json:"-"`
	// Listed rooms are public: they are in the lobby, and quick match fills them.
	Listed bool `json:"listed,omitzero"`
	// Rated rooms are the public ones with their game's default options, and challenges with theirs.
	Rated bool `json:"rated,omitzero"`
	// Permanent rooms are listed ones that an admin made, which quick match leaves alone.
	Permanent bool `json:"permanent,omitzero"`
	// Ladder rooms are the quick matches of bots, where people may only watch.
	Ladder bool `json:"ladder,omitzero"`
	// Tournament names the one whose match is played here, if any.
	Tournament string   `json:"tournament,omitzero"`
	Mode       sim.Mode `json:"mode,omitzero"`
	// Map is the one in play.
	Map string `json:"map,omitzero"`
	// Options are those of the round in play.
	Options spec.Options `json:"options,omitzero"`
	// Players leaves out the built-in bots.
	Players  int   `json:"players,omitzero"`
	Watchers int   `json:"watchers,omitzero"`
	Phase    Phase `json:"phase,omitzero"`
	// TimeLeft is what remains of the phase. It is zero in a round with no clock, and
	// while waiting, except that a paused round shows its own clock.
	TimeLeft time.Duration `json:"timeLeft,omitzero"`
	// Paused is set from a restart, or by a player who is alone, until the round goes on, which is ResumesIn at the latest.
	Paused    bool          `json:"paused,omitzero"`
	ResumesIn time.Duration `json:"resumesIn,omitzero"`
	// TickTook and TickLate are recent averages.
	TickTook time.Duration `json:"tickTook,omitzero"`
	TickLate time.Duration `json:"tickLate,omitzero"`
	// Round is the ID of the latest round to be set up.
	Round int64 `json:"round,omitzero"`
	// LastResult is the ID of its last round that gave a [Result].
	LastResult int64 `json:"lastResult,omitzero"`
	// Node and Region say where in a cluster it runs.
	Node   string `json:"node,omitzero"`
	Region string `json:"region,omitzero"`
}

// SortFullestFirst puts rooms in the order of the lobby.
func SortFullestFirst(rooms []Info) {
	slices.SortFunc(rooms, func(a, b Info) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name)) })
}
