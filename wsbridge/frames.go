package wsbridge

import (
	"time"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/wsbridge/internal/convert"
)

// A view is what a client has been sent of the room that it is in.
type view struct {
	game    *game
	tick    uint32
	terrain sim.Terrain
}

// A stateKey names one of the two states that a frame's viewers share.
type stateKey struct{ withTerrain bool }

func (s *session) sendFrame(now time.Time, frame *room.Frame) {
	v := &s.view
	if frame.Tick == v.tick || !s.conn.Ready(now) {
		return
	}
	key := stateKey{withTerrain: frame.Terrain != v.terrain}
	state := room.Shared(frame, key, func() *Message {
		return &Message{Action: v.game.state, Body: convert.State(frame, key.withTerrain)}
	})
	v.tick, v.terrain = frame.Tick, frame.Terrain
	s.transmit(now, state.in(s.encoding))
}
