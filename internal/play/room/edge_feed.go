package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/sim"
)

// errGap means that a keyframe is needed.
var errGap = errors.New("a frame was missed")

// A feedReader turns a [feed]'s messages back into frames.
type feedReader struct {
	epoch  uint64
	series sim.BySeat[*readSeries]
}

type readSeries struct {
	decoder delta.Decoder
	scratch delta.Frame
	frames  recentFrames
	lasting *sync.Map
	last    uint64

	head   frameHead
	turn   *round.Turn
	result *round.Result
	stakes []rating.Stake
	panel  *spec.Panel
}

// read takes what follows a message's epoch. It returns everyone's frame at seat zero.
func (f *feedReader) read(h *Hub, epoch uint64, data []byte) (frames sim.BySeat[*Frame], err error) {
	defer func() {
		// The game repaints a scene here, which may be another release's.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the game failed: %v", fault)
		}
	}()
	var number, seat, key uint64
	if data, err = readNumbers(data, &number); err != nil {
		return frames, err
	}
	for len(data) > 0 {
		if data, err = readNumbers(data, &seat, &key); err != nil || seat > sim.MaxSeats || frames[seat] != nil {
			return frames, errDamaged
		}
		s := f.series[seat]
		switch {
		case key == 0 && (s == nil || s.last != number-1 || epoch != f.epoch):
			return frames, errGap
		case s == nil:
			s = new(readSeries)
			f.series[seat] = s
		}
		s.last = 0
		if frames[seat], data, err = s.read(h, key != 0, data); err != nil {
			return frames, err
		}
		s.last, f.epoch = number, epoch
	}
	if frames[sim.Nobody] == nil {
		return frames, errDamaged
	}
	frames[sim.Nobody].lasting = f.series[sim.Nobody].lasting
	return frames, nil
}

func (s *readSeries) read(h *Hub, key bool, data []byte) (_ *Frame, rest []byte, err error) {
	var tick, stillSince, turnTicks, timeLeft, resumesIn, took, late, size uint64
	if data, err = readNumbers(data, &tick, &stillSince, &turnTicks, &timeLeft, &resumesIn, &took, &late, &size); err != nil || size > uint64(len(data)) {
		return nil, nil, errDamaged
	}
	if err := s.change(key, data[:size]); err != nil {
		return nil, nil, err
	}
	if key {
		s.decoder.Reset()
	}
	frame, d := s.frames.blank(), &s.scratch
	d.Scene = frame.Scene // for its buffers
	if rest, err = s.decoder.Next(data[size:]); err == nil {
		err = s.decoder.Frame(d)
	}
	frame.Scene = d.Scene
	if err != nil {
		return nil, nil, err
	}

	info := h.receiveInfo(s.head.Room)
	info.TimeLeft, info.ResumesIn, info.TickTook, info.TickLate = time.Duration(timeLeft), time.Duration(resumesIn), time.Duration(took), time.Duration(late)
	frame.Room, frame.Tick, frame.Round, frame.Next, frame.StillSince = info, uint32(tick), s.head.Round, s.head.Next, uint32(stillSince)
	frame.TicksLeft, frame.TeamPoints, frame.Result, frame.Stakes, frame.Panel = d.TicksLeft, d.TeamPoints, s.result, s.stakes, s.panel
	frame.Turn = nil
	if s.turn != nil {
		frame.Turn = &round.Turn{Question: s.turn.Question, ID: s.turn.ID, TicksLeft: int(turnTicks)}
	}
	for seat := range frame.Players {
		head, standing, link := &s.head.Players[seat], &d.Seats[seat], &d.Links[seat]
		frame.Players[seat] = Player{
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
	var c frameChanges
	if len(data) > 0 {
		if err := json.Unmarshal(data, &c); err != nil {
			return err
		}
	}
	if key && (c.Head == nil || c.Panel == nil) || c.Panel != nil && c.Panel.To == nil {
		return errDamaged
	}
	if c.Head != nil {
		if c.Head.Round != s.head.Round || c.Head.Host != s.head.Host || s.lasting == nil {
			s.lasting = new(sync.Map)
		}
		s.head = *c.Head
	}
	c.Turn.apply(&s.turn, key)
	c.Result.apply(&s.result, key)
	c.Stakes.apply(&s.stakes, key)
	c.Panel.apply(&s.panel, key)
	return nil
}

// apply takes nil for no change, which in a keyframe means zero.
func (c *changed[T]) apply(value *T, key bool) {
	if c == nil && key {
		c = new(changed[T])
	}
	if c != nil && !reflect.DeepEqual(*value, c.To) {
		*value = c.To
	}
}
