package wsbridge

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A view is what a client has been sent of the room that it is in.
type view struct {
	game    *game
	tick    uint32
	terrain sim.Terrain
	panel   *spec.Panel
	// repeats are states to send even if they say nothing new.
	repeats int
	// replay is nil in a room.
	replay *playback.Player
	deltas deltaView
}

// unorderedRepeats make up for a state that overtakes its Joined, and is dropped.
const unorderedRepeats = 3

// A stateKey names one of the two states that a frame's viewers share.
type stateKey struct{ withTerrain bool }

// A statusKey does the same for the room's status, by the viewer's powers.
type statusKey struct{ inCharge, owner bool }

// has reports whether a frame of a waiting game would tell the client nothing new.
func (v *view) has(frame *room.Frame) bool {
	return frame != nil && frame.StillSince != 0 && v.tick >= frame.StillSince && v.repeats == 0
}

func (s *session) sendFrame(now time.Time, frame *room.Frame, seat sim.Seat) {
	v := &s.view
	if frame.Tick == v.tick {
		return
	}
	if !s.conn.Ready(now) {
		v.deltas.refused = true
		return
	}
	if (s.wantsStatus || frame.Room.Tournament != "") && frame.Panel != v.panel {
		var key statusKey
		key.inCharge, key.owner = s.visit.Powers(frame.Panel)
		v.panel = frame.Panel
		s.transmit(now, room.Shared(frame, key, func() *Message {
			return &Message{Action: protocol.ActionRoomStatus, Body: convert.Status(frame.Panel, s.arcade.Hub.Games(), key.inCharge, key.owner)}
		}).in(s.encoding))
	}
	if v.has(frame) {
		return
	}
	var state *Message
	if s.wantsDeltas {
		state = v.delta(frame, s.wantsBoards)
	}
	if state == nil {
		state = v.state(frame)
	}
	if ghost, ok := s.visit.Ghost(frame, seat); ok {
		state = v.withGhost(state, frame, convert.Ghost(ghost))
	}
	v.tick, v.terrain, v.repeats = frame.Tick, frame.Terrain, max(0, v.repeats-1)
	s.transmit(now, state.in(s.encoding))
}

func (v *view) state(frame *room.Frame) *Message {
	key := stateKey{withTerrain: frame.Terrain != v.terrain}
	return room.Shared(frame, key, func() *Message {
		state := convert.State(frame, key.withTerrain)
		state.Playback = v.playback()
		return &Message{Action: v.game.state, Body: state}
	})
}

// withGhost makes a message of the client's own, since all who see the frame share the other.
func (v *view) withGhost(shared *Message, frame *room.Frame, ghosts ...*protocol.Ghost) *Message {
	if d, ok := shared.Body.(*protocol.Delta); ok {
		return &Message{Action: shared.Action, Body: &protocol.Delta{Tick: d.Tick, Frames: d.Frames, Key: d.Key, Outline: d.Outline, Ghosts: ghosts}}
	}
	state := convert.State(frame, frame.Terrain != v.terrain)
	state.Ghosts = ghosts
	return &Message{Action: shared.Action, Body: state}
}

func (v *view) playback() *protocol.Playback {
	if v.replay == nil {
		return nil
	}
	status := v.replay.Status()
	return &protocol.Playback{Frame: uint32(status.Frame), Speed: uint32(status.Speed)}
}
