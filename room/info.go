package room

import (
	"time"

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
	Mode  sim.Mode
	// Map is the one in play.
	Map       string
	Bots      sim.Level
	Seats     int
	RoundTime time.Duration
	// Players leaves out the built-in bots.
	Players, Watchers int
	Phase             Phase
	// TimeLeft is what remains of the phase. It is zero while waiting.
	TimeLeft time.Duration
	// TickTook and TickLate are recent averages.
	TickTook, TickLate time.Duration
}

// describe is info for a caller who does not hold the room's lock.
func (r *room) describe() Info {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.info()
}

func (r *room) info() Info {
	return Info{
		Name:      r.Name,
		Game:      r.game,
		Listed:    r.Listed,
		Rated:     r.Rated,
		Mode:      r.mode,
		Map:       r.arena.Name,
		Bots:      r.Bots,
		Seats:     r.Seats,
		RoundTime: r.RoundTime,
		Players:   r.people(),
		Watchers:  len(r.watchers),
		Phase:     r.phase,
		TimeLeft:  time.Duration(r.ticksLeft) * time.Second / time.Duration(r.game.TickRate),
		TickTook:  r.tickTook,
		TickLate:  r.tickLate,
	}
}
