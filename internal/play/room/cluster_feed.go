package room

import (
	"encoding/binary"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/sim"
)

// A room's frames go to other nodes as one message a tick, in a bundle with those of
// the rooms that tick with it. A message has the room's epoch and its own number,
// then a part for everyone's frame and for each seat's own. A part has its seat,
// whether it is a keyframe, its clocks, what else has changed as JSON, and a delta.
// Numbers are varints.

func framesSubject(edge string) string { return "hovershell.frames." + edge }

func appendToBundle(bundle []byte, room string, message []byte) []byte {
	bundle = appendNumbers(bundle, uint64(len(room)), uint64(len(message)))
	return append(append(bundle, room...), message...)
}

func readBundle(bundle []byte) (room, message, rest []byte, err error) {
	var nameSize, size uint64
	if rest, err = readNumbers(bundle, &nameSize, &size); err != nil || nameSize > uint64(len(rest)) || size > uint64(len(rest))-nameSize {
		return nil, nil, nil, errDamaged
	}
	return rest[:nameSize], rest[nameSize:][:size], rest[nameSize+size:], nil
}

// frameChanges are the parts of a frame that most ticks leave as they are.
type frameChanges struct {
	Head   *frameHead               `json:",omitempty"`
	Turn   *changed[*round.Turn]    `json:",omitempty"`
	Result *changed[*round.Result]  `json:",omitempty"`
	Stakes *changed[[]rating.Stake] `json:",omitempty"`
	Panel  *changed[*spec.Panel]    `json:",omitempty"`
}

type changed[T any] struct{ To T }

type frameHead struct {
	Host    string
	Room    sentInfo
	Round   int
	Next    Sequel
	Players sim.BySeat[seatHead]
}

type seatHead struct {
	Party               Party `json:",omitzero"`
	Won, Ready, Benched bool  `json:",omitempty"`
}

// A feed writes those messages. Only its room's goroutine uses it.
type feed struct {
	// wantsKey is set when an edge has missed a message, or is new.
	wantsKey atomic.Bool
	number   uint64
	series   sim.BySeat[*feedSeries]
	message  []byte
}

// A feedSeries is the frames of one seat, or everyone's.
type feedSeries struct {
	encoder delta.Encoder
	scratch delta.Frame
	last    uint64 // the number of the last message that had one

	head   frameHead
	turn   *round.Turn
	result *round.Result
	stakes []rating.Stake
	panel  *spec.Panel
}

// write returns a message, which is good until the next call.
func (f *feed) write(host string, epoch uint64, frames *sim.BySeat[*Frame]) (_ []byte, err error) {
	f.number++
	out, allKeys := appendNumbers(f.message[:0], epoch, f.number), f.wantsKey.Swap(false)
	for seat, frame := range frames {
		if frame == nil {
			continue
		}
		if s := f.series[seat]; allKeys || s == nil || s.last != f.number-1 {
			f.series[seat] = new(feedSeries)
		}
		if out, err = f.series[seat].write(appendNumbers(out, uint64(seat)), host, frame); err != nil {
			f.wantsKey.Store(true)
			return nil, err
		}
		f.series[seat].last = f.number
	}
	f.message = out
	return out, nil
}

func (s *feedSeries) write(out []byte, host string, frame *Frame) ([]byte, error) {
	var key, turnTicks uint64
	if s.last == 0 {
		key = 1
	}
	if frame.Turn != nil {
		turnTicks = uint64(frame.Turn.TicksLeft)
	}
	info := &frame.Room
	out = appendNumbers(out, key, uint64(frame.Tick), uint64(frame.StillSince), turnTicks,
		uint64(info.TimeLeft), uint64(info.ResumesIn), uint64(max(0, info.TickTook)), uint64(max(0, info.TickLate)))
	var changes []byte
	if c := s.changes(host, frame); c != (frameChanges{}) {
		changes = toJSON(c)
	}
	out = append(appendNumbers(out, uint64(len(changes))), changes...)

	d := &s.scratch
	d.Scene, d.TicksLeft, d.TeamPoints = frame.Scene, frame.TicksLeft, frame.TeamPoints
	if info.Game.Repaint != nil {
		d.Board = sim.Board{}
	}
	for seat := range frame.Players {
		p := &frame.Players[seat]
		d.Seats[seat] = delta.Seat{Kills: p.Kills, Deaths: p.Deaths, Place: p.Place, Away: p.Away}
		d.Links[seat] = delta.Link{Ack: p.Ack, AckTicks: p.AckTicks, Milliseconds: uint32((p.Latency + time.Millisecond - 1) / time.Millisecond)}
	}
	return s.encoder.Append(out, d)
}

func (s *feedSeries) changes(host string, frame *Frame) (c frameChanges) {
	head := frameHead{Host: host, Room: sendInfo(frame.Room), Round: frame.Round, Next: frame.Next}
	head.Room.TimeLeft, head.Room.ResumesIn, head.Room.TickTook, head.Room.TickLate = 0, 0, 0, 0
	for seat := range frame.Players {
		p := &frame.Players[seat]
		head.Players[seat] = seatHead{p.Party, p.Won, p.Ready, p.Benched}
	}
	if head != s.head {
		s.head, c.Head = head, &s.head
	}
	if frame.Turn != nil || s.turn != nil {
		var turn *round.Turn
		if frame.Turn != nil {
			turn = &round.Turn{Question: frame.Turn.Question, ID: frame.Turn.ID}
		}
		if !reflect.DeepEqual(turn, s.turn) {
			s.turn, c.Turn = turn, &changed[*round.Turn]{turn}
		}
	}
	if frame.Result != s.result {
		s.result, c.Result = frame.Result, &changed[*round.Result]{frame.Result}
	}
	if len(frame.Stakes) != len(s.stakes) || len(s.stakes) > 0 && &frame.Stakes[0] != &s.stakes[0] {
		s.stakes, c.Stakes = frame.Stakes, &changed[[]rating.Stake]{frame.Stakes}
	}
	if frame.Panel != s.panel {
		s.panel, c.Panel = frame.Panel, &changed[*spec.Panel]{frame.Panel}
	}
	return c
}

func appendNumbers(out []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		out = binary.AppendUvarint(out, number)
	}
	return out
}

var errDamaged = refuse("damaged", "A message from another node is damaged.")

// readNumbers is the reverse of appendNumbers.
func readNumbers(data []byte, numbers ...*uint64) (rest []byte, err error) {
	for _, number := range numbers {
		var size int
		if *number, size = binary.Uvarint(data); size <= 0 {
			return nil, errDamaged
		}
		data = data[size:]
	}
	return data, nil
}
