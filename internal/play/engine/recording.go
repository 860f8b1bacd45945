package engine

import (
	"strings"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/namegen"
	"github.com/hovershell/hovershell/sim"
)

// replayIDLength gives an ID about 80 bits, since it alone opens a private room's replay.
const replayIDLength = 16

// newRecorder is nil on an engine that records nothing, and for a tutorial.
func (e *Engine) newRecorder(game *sim.Game, mode sim.Mode) *recording.Recorder {
	if !e.config.Record || mode.Tutorial {
		return nil
	}
	return recording.NewRecorder(game).Within(e.config.Recordings)
}

// finishRecording gives a result its replay's ID, before anyone else has the result.
func (r *Room) finishRecording(recorder *recording.Recorder, result *round.Result) *recording.Recording {
	if recorder == nil {
		return nil
	}
	recorded, err := recorder.Finish(result, r.nameOf)
	if result.Abandoned() {
		return nil
	} else if err != nil {
		r.engine.config.Log.Warn("a round has no replay", "room", r.Name, "error", err)
		return nil
	}
	result.Replay = strings.ToLower(namegen.Code(replayIDLength))
	return recorded
}

func (r *Room) nameOf(standing round.Standing) string { return r.personOf(standing).Name }
