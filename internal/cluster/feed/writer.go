// Package feed turns a room's frames into one message a tick for other nodes, and back.
//
// A message has the room's epoch and its own number, then a part for everyone's frame
// and for each seat's own. A part has its seat, whether it is a keyframe, its clocks, its
// [wire.FrameChanges] and a delta. Numbers are varints.
package feed

import (
	"reflect"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/transport/varint"
	"github.com/hovershell/hovershell/sim"
)

// A Writer is one room's. Only the room's goroutine may write.
type Writer struct {
	wantsKey atomic.Bool
	number   uint64
	series   sim.BySeat[*writtenSeries]
	message  []byte
}

// AskForKey makes the next message a keyframe, for an edge that has missed one or is new. Any goroutine may call it.
func (f *Writer) AskForKey() { f.wantsKey.Store(true) }

// WantsKey reports whether an edge is waiting for a keyframe.
func (f *Writer) WantsKey() bool { return f.wantsKey.Load() }

// Skip is for a tick whose frames no other node needs. The next message is a keyframe.
func (f *Writer) Skip() {
	f.wantsKey.Store(false)
	f.number++
}

// A writtenSeries is the frames of one seat, or everyone's.
type writtenSeries struct {
	encoder delta.Encoder
	scratch delta.Frame
	last    uint64 // the number of the last message that had one

	head   wire.FrameHead
	turn   *round.Turn
	result *round.Result
	stakes []rating.Stake
	panel  *spec.Panel
}

// Write returns a message, which is good until the next call.
func (f *Writer) Write(host string, epoch uint64, frames *room.Frames) (_ []byte, err error) {
	f.number++
	out, allKeys := varint.Append(f.message[:0], epoch, f.number), f.wantsKey.Swap(false)
	for seat, frame := range frames {
		if frame == nil {
			continue
		}
		if s := f.series[seat]; allKeys || s == nil || s.last != f.number-1 {
			f.series[seat] = new(writtenSeries)
		}
		if out, err = f.series[seat].write(varint.Append(out, uint64(seat)), host, frame); err != nil {
			f.wantsKey.Store(true)
			return nil, err
		}
		f.series[seat].last = f.number
	}
	f.message = out
	return out, nil
}

func (s *writtenSeries) write(out []byte, host string, frame *room.Frame) ([]byte, error) {
	var key, turnTicks uint64
	if s.last == 0 {
		key = 1
	}
	if frame.Turn != nil {
		turnTicks = uint64(frame.Turn.TicksLeft)
	}
	info := &frame.Room
	out = varint.Append(out, key, uint64(frame.Tick), uint64(frame.StillSince), turnTicks,
		uint64(info.TimeLeft), uint64(info.ResumesIn), uint64(max(0, info.TickTook)), uint64(max(0, info.TickLate)))
	var changes []byte
	if c := s.changes(host, frame); c != (wire.FrameChanges{}) {
		changes = wire.Marshal(c)
	}
	out = append(varint.Append(out, uint64(len(changes))), changes...)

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

func (s *writtenSeries) changes(host string, frame *room.Frame) (c wire.FrameChanges) {
	head := wire.FrameHead{Host: host, Room: frame.Room, Round: frame.Round, Next: frame.Next, Board: frame.Run.Board}
	if frame.Run.Ticks > 0 {
		head.FirstTick = frame.Tick - uint32(frame.Run.Ticks) + 1
	}
	head.Room.TimeLeft, head.Room.ResumesIn, head.Room.TickTook, head.Room.TickLate = 0, 0, 0, 0
	for seat := range frame.Players {
		p := &frame.Players[seat]
		head.Players[seat] = wire.SeatHead{Party: p.Party, Won: p.Won, Ready: p.Ready, Benched: p.Benched}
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
			s.turn, c.Turn = turn, &wire.Changed[*round.Turn]{To: turn}
		}
	}
	if frame.Result != s.result {
		s.result, c.Result = frame.Result, &wire.Changed[*round.Result]{To: frame.Result}
	}
	if len(frame.Stakes) != len(s.stakes) || len(s.stakes) > 0 && &frame.Stakes[0] != &s.stakes[0] {
		s.stakes, c.Stakes = frame.Stakes, &wire.Changed[[]rating.Stake]{To: frame.Stakes}
	}
	if frame.Panel != s.panel {
		s.panel, c.Panel = frame.Panel, &wire.Changed[*spec.Panel]{To: frame.Panel}
	}
	return c
}
