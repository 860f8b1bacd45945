package engine

import "github.com/hovershell/hovershell/internal/play/room"

// describe is info for a caller who does not hold the room's lock.
func (r *Room) describe() room.Info {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.info()
}

func (r *Room) info() room.Info {
	phase, ticksLeft := r.shownPhase()
	info := room.Info{
		Name:       r.Name,
		Game:       r.game,
		Listed:     r.Listed,
		Rated:      r.Rated,
		Permanent:  r.Listed && r.kept != nil,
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
		Round:      r.roundID,
		LastResult: r.lastResult,
		Node:       r.engine.config.Node,
		Region:     r.engine.config.Region,
	}
	if r.pause != nil {
		info.Paused, info.ResumesIn = true, r.duration(r.pause.ticksLeft)
	} else if r.soloPause.Holds() {
		info.Paused, info.ResumesIn = true, r.duration(r.soloPause.TicksLeft(r.game.TickRate))
	}
	return info
}
