package room

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Info describes a room at one moment.
type Info struct {
	Name string
	Game *sim.Game
	// Listed rooms are public: they are in the lobby, and quick match fills them.
	Listed bool
	// Rated rooms are the public ones with their game's default options.
	Rated bool
	// Standing rooms are listed ones that an admin made, which quick match leaves alone.
	Standing bool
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

// describe is info for a caller who does not hold the room's lock.
func (r *room) describe() Info {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.info()
}

func (r *room) info() Info {
	phase, ticksLeft := r.shownPhase()
	info := Info{
		Name:       r.Name,
		Game:       r.game,
		Listed:     r.Listed,
		Rated:      r.Rated,
		Standing:   r.Listed && r.kept != nil,
		Ladder:     r.Ladder,
		Tournament: r.Tournament,
		Mode:       r.mode,
		Map:        r.arena.Name,
		Options:    r.Options,
		Players:    r.people(),
		Watchers:   len(r.watchers),
		Phase:      phase,
		TimeLeft:   r.duration(ticksLeft),
		TickTook:   r.tickTook,
		TickLate:   r.tickLate,
		LastResult: r.lastResult,
	}
	if h := r.hub.host; h != nil {
		info.Node, info.Region = h.node.Self.Name, h.node.Self.Region
	}
	if r.pause != nil {
		info.Paused, info.ResumesIn = true, r.duration(r.pause.ticksLeft)
	}
	return info
}
