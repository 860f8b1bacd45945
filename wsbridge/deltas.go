package wsbridge

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
)

// A deltaView is where a client that takes deltas has got to.
type deltaView struct {
	at    states.Step
	round int
	// own replaces the room's series for the rest of the round, if the client sees what
	// others do not, or its link cannot carry every frame.
	own *states.Series
	// refused says that the link had no room for a frame since the last delta.
	refused bool
}

// These name what a frame's viewers share: its parts, its place in the room's
// series, and the message for each gap.
type (
	partsKey struct{}
	stepKey  struct{}
	gapKey   int
)

func (s *session) ShowBoards() error {
	if !s.wantsDeltas {
		return refusal.New("bad_message", "ShowBoards needs a WebSocket that was opened as /ws?deltas=1.")
	}
	if !s.wantsBoards {
		s.wantsBoards, s.view.tick, s.view.deltas = true, 0, deltaView{} // a game that stands still is sent again
	}
	return nil
}

// delta returns nil for a frame that has to be sent whole. With withBoard, a scene that has terrain keeps its board.
func (v *view) delta(frame *room.Frame, withBoard bool) (message *Message) {
	d := &v.deltas
	if frame.Round != d.round {
		*d = deltaView{round: frame.Round}
	}
	withBoard = withBoard && frame.Terrain.Tiles != ""
	if withBoard && d.own == nil {
		d.own = new(states.Series)
	}
	if d.own == nil {
		message = d.shared(frame)
	}
	d.refused = false
	if d.own == nil {
		return message
	}
	parts := partsOf(frame)
	if withBoard {
		parts = new(*parts)
		parts.Frame.Board = frame.Board
	}
	step, added := d.own.Add(parts)
	if !added {
		return nil
	}
	// The step is the newest, and is a keyframe or follows the last one sent.
	delta := step.Delta(step.Gap(d.at))
	d.at, delta.Playback = step, v.playback()
	return &Message{Action: protocol.ActionDelta, Body: delta}
}

// shared follows the room's series, or else gives the client its own.
func (d *deltaView) shared(frame *room.Frame) *Message {
	type placed struct {
		step          states.Step
		public, added bool
	}
	p := room.Shared(frame, stepKey{}, func() (p placed) {
		if series := room.PerRound[states.Series](frame); series != nil {
			p.public = true
			p.step, p.added = series.Add(partsOf(frame))
		}
		return p
	})
	gap := p.step.Gap(d.at)
	if !p.public || p.added && gap == 0 && d.refused {
		d.own = new(states.Series)
	}
	if d.own != nil || !p.added {
		return nil
	}
	message := room.Shared(frame, gapKey(gap), func() *Message {
		if delta := p.step.Delta(gap); delta != nil {
			return &Message{Action: protocol.ActionDelta, Body: delta}
		}
		return nil
	})
	if message != nil {
		d.at = p.step
	}
	return message
}

func partsOf(frame *room.Frame) *states.Parts {
	return room.Refilled(frame, partsKey{}, func(parts *states.Parts) { convert.Split(frame, parts) })
}
