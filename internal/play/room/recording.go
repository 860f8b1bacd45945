package room

import (
	"strings"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/namegen"
	"github.com/hovershell/hovershell/sim"
)

// replayIDLength gives an ID about 80 bits, since it alone opens a private room's replay.
const replayIDLength = 16

// newRecorder is nil on a hub that records nothing.
func (h *Hub) newRecorder(game *sim.Game) *recording.Recorder {
	if !h.config.Record {
		return nil
	}
	return recording.NewRecorder(game)
}

// finishRecording gives a result its replay's ID, before anyone else has the result.
func (r *room) finishRecording(recorder *recording.Recorder, result *round.Result) *recording.Recording {
	if recorder == nil {
		return nil
	}
	recorded, err := recorder.Finish(result, r.nameOf)
	if err != nil {
		r.hub.config.Log.Warn("a round has no replay", "room", r.Name, "error", err)
		return nil
	}
	result.Replay = strings.ToLower(namegen.Code(replayIDLength))
	return recorded
}

func (r *room) nameOf(standing round.Standing) string { return r.personOf(standing).Name }
