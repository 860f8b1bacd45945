package feed

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"sync"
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

// ErrGap means that a keyframe is needed.
var ErrGap = errors.New("a frame was missed")

// A Reader turns a [Writer]'s messages back into frames.
type Reader struct {
	epoch  uint64
	series sim.BySeat[*readSeries]
}

// Host is the node that wrote the last message that was read.
func (f *Reader) Host() string { return f.series[sim.Nobody].head.Host }

type readSeries struct {
	decoder    delta.Decoder
	scratch    delta.Frame
	frames     room.FramePool
	roundCache *sync.Map
	last       uint64

	head   wire.FrameHead
	turn   *round.Turn
	result *round.Result
	stakes []rating.Stake
	panel  *spec.Panel
}

// Read takes what follows a message's epoch. It returns everyone's frame at seat zero.
func (f *Reader) Read(games *room.Catalog, epoch uint64, data []byte) (frames room.Frames, err error) {
	defer func() {
		// The game repaints a scene here, which may be another release's.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the game failed: %v", fault)
		}
	}()
	var number, seat, key uint64
	if data, err = varint.Read(data, &number); err != nil {
		return frames, err
	}
	for len(data) > 0 {
		if data, err = varint.Read(data, &seat, &key); err != nil || seat > sim.MaxSeats || frames[seat] != nil {
			return frames, varint.ErrDamaged
		}
		s := f.series[seat]
		switch {
		case key == 0 && (s == nil || s.last != number-1 || epoch != f.epoch):
			return frames, ErrGap
		case s == nil:
			s = new(readSeries)
			f.series[seat] = s
		}
		s.last = 0
		if frames[seat], data, err = s.read(games, key != 0, data); err != nil {
			return frames, err
		}
		s.last, f.epoch = number, epoch
	}
	if frames[sim.Nobody] == nil {
		return frames, varint.ErrDamaged
	}
	frames[sim.Nobody].RoundCache = f.series[sim.Nobody].roundCache
	return frames, nil
}

func (s *readSeries) read(games *room.Catalog, key bool, data []byte) (_ *room.Frame, rest []byte, err error) {
	var tick, stillSince, turnTicks, timeLeft, resumesIn, took, late, size uint64
	if data, err = varint.Read(data, &tick, &stillSince, &turnTicks, &timeLeft, &resumesIn, &took, &late, &size); err != nil || size > uint64(len(data)) {
		return nil, nil, varint.ErrDamaged
	}
	if err := s.change(key, data[:size]); err != nil {
		return nil, nil, err
	}
	if key {
		s.decoder.Reset()
	}
	frame, d := s.frames.Blank(), &s.scratch
	d.Scene = frame.Scene // for its buffers
	if rest, err = s.decoder.Next(data[size:]); err == nil {
		err = s.decoder.Frame(d)
	}
	frame.Scene = d.Scene
	if err != nil {
		return nil, nil, err
	}

	info := games.Resolve(s.head.Room)
	info.TimeLeft, info.ResumesIn, info.TickTook, info.TickLate = time.Duration(timeLeft), time.Duration(resumesIn), time.Duration(took), time.Duration(late)
	frame.Room, frame.Tick, frame.Round, frame.Next, frame.StillSince = info, uint32(tick), s.head.Round, s.head.Next, uint32(stillSince)
	frame.TicksLeft, frame.TeamPoints, frame.Result, frame.Stakes, frame.Panel = d.TicksLeft, d.TeamPoints, s.result, s.stakes, s.panel
	frame.Run = round.Run{Board: s.head.Board}
	if s.head.FirstTick != 0 {
		frame.Run.Ticks = int(frame.Tick - s.head.FirstTick + 1)
	}
	frame.Turn = nil
	if s.turn != nil {
		frame.Turn = &round.Turn{Question: s.turn.Question, ID: s.turn.ID, TicksLeft: int(turnTicks)}
	}
	for seat := range frame.Players {
		head, standing, link := &s.head.Players[seat], &d.Seats[seat], &d.Links[seat]
		frame.Players[seat] = room.Player{
			Party: head.Party, Won: head.Won, Ready: head.Ready, Benched: head.Benched,
			Kills: standing.Kills, Deaths: standing.Deaths, Place: standing.Place, Away: standing.Away,
			Ack: link.Ack, AckTicks: link.AckTicks, Latency: time.Duration(link.Milliseconds) * time.Millisecond,
		}
	}
	if info.Game.Repaint != nil {
		info.Game.Repaint(&frame.Scene, info.Mode)
	}
	return frame, rest, nil
}

// change keeps the pointers of what a keyframe only repeats, since front ends compare them.
func (s *readSeries) change(key bool, data []byte) error {
	var c wire.FrameChanges
	if len(data) > 0 {
		if err := json.Unmarshal(data, &c); err != nil {
			return err
		}
	}
	if key && (c.Head == nil || c.Panel == nil) || c.Panel != nil && c.Panel.To == nil {
		return varint.ErrDamaged
	}
	if c.Head != nil {
		if c.Head.Round != s.head.Round || c.Head.Host != s.head.Host || s.roundCache == nil {
			s.roundCache = new(sync.Map)
		}
		s.head = *c.Head
	}
	apply(c.Turn, &s.turn, key)
	apply(c.Result, &s.result, key)
	apply(c.Stakes, &s.stakes, key)
	apply(c.Panel, &s.panel, key)
	return nil
}

// apply takes nil for no change, which in a keyframe means zero.
func apply[T any](c *wire.Changed[T], value *T, key bool) {
	if c == nil && key {
		c = new(wire.Changed[T])
	}
	if c != nil && !reflect.DeepEqual(*value, c.To) {
		*value = c.To
	}
}
