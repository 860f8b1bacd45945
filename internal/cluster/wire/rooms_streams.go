package wire

import (
	"reflect"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/transport/varint"
	"github.com/hovershell/hovershell/sim"
)

// These messages are too frequent to be calls. Each goes to one node, at most once.

// EventsSubject takes an [EventBatch].
func EventsSubject(edge string) string { return "hovershell.events." + edge }

// FramesSubject takes the frames of rooms that tick together, each added by [AppendFrames].
func FramesSubject(edge string) string { return "hovershell.frames." + edge }

// InputsSubject takes [InputsHeader], and then any number of [Input].
func InputsSubject(host string) string { return "hovershell.inputs." + host }

// KeyframesSubject takes the name of a room whose keyframe is wanted.
func KeyframesSubject(host string) string { return "hovershell.keyframes." + host }

func init() {
	declare("subject events", reflect.TypeFor[EventBatch]())
	declare("subject frames", reflect.TypeFor[FrameChanges]())
	declare("stream results", reflect.TypeFor[[]snapshot.Report]())
	declare("stream rooms", reflect.TypeFor[snapshot.Entry]())
	declare("bucket kept", reflect.TypeFor[spec.Kept]())
}

// An EventBatch is a host's events for the connections of one edge, in order.
type EventBatch struct {
	Host       string     `json:"host"`
	Deliveries []Delivery `json:"deliveries"`
}

// A Delivery is one event, for all who get it.
type Delivery struct {
	Room  string      `json:"room"`
	Epoch uint64      `json:"epoch"`
	Event room.Event  `json:"event"`
	To    []Recipient `json:"to"`
}

// A Recipient is a connection, with the visit that the event belongs to.
type Recipient struct {
	Number     uint64 `json:"number"`
	Visit      uint64 `json:"visit"`
	InputEpoch uint32 `json:"inputEpoch"`
}

// AppendFrames adds one room's message, which is in the form of package feed.
func AppendFrames(bundle []byte, room string, message []byte) []byte {
	bundle = varint.Append(bundle, uint64(len(room)), uint64(len(message)))
	return append(append(bundle, room...), message...)
}

// ReadFrames is the reverse of [AppendFrames].
func ReadFrames(bundle []byte) (room, message, rest []byte, err error) {
	var nameSize, size uint64
	if rest, err = varint.Read(bundle, &nameSize, &size); err != nil || nameSize > uint64(len(rest)) || size > uint64(len(rest))-nameSize {
		return nil, nil, nil, varint.ErrDamaged
	}
	return rest[:nameSize], rest[nameSize:][:size], rest[nameSize+size:], nil
}

// FrameChanges are the parts of a frame that most ticks leave as they are.
type FrameChanges struct {
	Head   *FrameHead               `json:"head,omitempty"`
	Turn   *Changed[*round.Turn]    `json:"turn,omitempty"`
	Result *Changed[*round.Result]  `json:"result,omitempty"`
	Stakes *Changed[[]rating.Stake] `json:"stakes,omitempty"`
	Panel  *Changed[*spec.Panel]    `json:"panel,omitempty"`
}

// Changed tells a change to nil from no change.
type Changed[T any] struct {
	To T `json:"to"`
}

// A FrameHead has its room with no clocks.
type FrameHead struct {
	Host    string               `json:"host"`
	Room    room.Info            `json:"room"`
	Round   int                  `json:"round"`
	Next    room.Next            `json:"next,omitempty"`
	Players sim.BySeat[SeatHead] `json:"players"`
	// Board is that of the frame's run. FirstTick is the frame's tick less the run's, plus one, or zero if the run has none.
	Board     round.Board `json:"board,omitzero"`
	FirstTick uint32      `json:"firstTick,omitzero"`
}

// A SeatHead is the part of a [room.Player] that is not in a delta.
type SeatHead struct {
	Party   room.Party `json:"party,omitzero"`
	Won     bool       `json:"won,omitempty"`
	Ready   bool       `json:"ready,omitempty"`
	Benched bool       `json:"benched,omitempty"`
}
