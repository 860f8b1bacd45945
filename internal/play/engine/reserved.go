package engine

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Reserve is [room.Directory.Reserve].
func (e *Engine) Reserve(s spec.Room, players []int64) error {
	game, err := options.Game(e.Games(), s.Game)
	if err != nil {
		return err
	}
	s.Options = s.Complete(game)
	if s.Tournament == "" {
		return refusal.New("bad_room", "Room %s belongs to no tournament.", s.Name)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	r := e.rooms[s.Name]
	switch {
	case e.farewell != "":
		return refusal.New("shutdown", "The server is shutting down.")
	case r == nil:
		if r, err = e.open(e.Fit(s), nil); err != nil {
			return err
		}
	case r.Tournament != s.Tournament:
		return refusal.New("bad_room", "Room %s is in use.", s.Name)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reserved, r.staysOpen = slices.Clone(players), true
	return nil
}

// inReserved calls do under the engine's lock, if a tournament has a room of that name.
func (e *Engine) inReserved(name string, do func(*Room)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if r := e.rooms[name]; r != nil && r.Tournament != "" {
		do(r)
	}
}

// StartRound is [room.Directory.StartRound].
func (e *Engine) StartRound(name string, lastResult int64) {
	e.inReserved(name, func(r *Room) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.lastResult == lastResult {
			r.starting = r.phase == room.Waiting || r.phase == room.Results
		}
	})
}

// Seated is [room.Directory.Seated].
func (e *Engine) Seated(name string) (players []int64) {
	e.inReserved(name, func(r *Room) {
		r.mu.Lock()
		defer r.mu.Unlock()
		for p := range r.everyone {
			if isPresent(p) {
				players = append(players, p.id)
			}
		}
	})
	return players
}

// Release is [room.Directory.Release].
func (e *Engine) Release(name, reason string) {
	e.inReserved(name, func(r *Room) {
		r.close("released", reason)
		e.checkDrained()
	})
}

func (r *Room) maySit(who persona) bool {
	return (r.Tournament == "" || slices.Contains(r.reserved, who.id)) && (who.bot || !r.Ladder)
}
