package engine

import (
	"fmt"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/rules"
	"github.com/hovershell/hovershell/internal/play/snapshot"
)

// A RecoveredRoom is a snapshot whose round has been played again, ready for [Engine.Restore].
type RecoveredRoom struct {
	*snapshot.Room
	// Differs says why the round cannot go on under this engine's games, if it cannot.
	Differs error
	stage   stage
}

// Rebuild plays a snapshot's journal again. That runs the game's code, so it takes no lock.
func (e *Engine) Rebuild(snap *snapshot.Room) *RecoveredRoom {
	recovered := &RecoveredRoom{Room: snap, Differs: e.checkSnapshot(snap.State)}
	if recovered.Differs == nil && snap.State.Round != nil {
		recovered.stage, recovered.Differs = e.rebuildStage(snap)
	}
	return recovered
}

func (e *Engine) checkSnapshot(state *snapshot.State) error {
	game := e.Game(state.Room.Game)
	if game == nil {
		return fmt.Errorf("the game %s is gone", state.Room.Game)
	}
	for _, p := range state.Players {
		if int(p.Seat) > game.Seats {
			return fmt.Errorf("%s no longer has a seat %d", game.Name, p.Seat)
		}
	}
	wanted := state.Room.Options
	wanted.Map = "" // a journal has its own copy
	return options.Check(wanted, game)
}

func (e *Engine) rebuildStage(snap *snapshot.Room) (_ stage, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the game failed: %v", fault)
		}
	}()
	game, played := e.Game(snap.State.Room.Game), snap.State.Round
	s := stage{game: game, number: snap.State.Number, started: played.Started, kills: snap.Kills, unreported: snap.Unreported, result: played.Result}
	if s.result == nil {
		s.recorder = e.newRecorder(game, snap.State.Room.ModeOf(game))
	}
	if s.Round, err = round.Rebuild(game, snap.Journal(), s.recorder.Tick); err != nil {
		return stage{}, err
	}
	if s.Over() != (s.result != nil) {
		return stage{}, round.ErrDiffers
	}
	s.run = s.Run(rules.Of)
	return s, nil
}
