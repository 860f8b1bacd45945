package room

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A sentInput is one input on its way to a host.
type sentInput struct {
	number      uint64
	stint, seen uint32
	latency     time.Duration
	input       sim.Input
	// active and interjected tell [Member.Input] and [Member.Interject] from [Member.Restate].
	active, interjected bool
}

// inputNumbers is how many numbers this release sends for an input. Their count
// comes first, so a later one may add to the end.
const inputNumbers = 12

func (s sentInput) appendTo(out []byte) []byte {
	bit := func(set bool) uint64 {
		if set {
			return 1
		}
		return 0
	}
	in := s.input
	return appendNumbers(out, inputNumbers, s.number, uint64(s.stint), uint64(s.seen), uint64(s.latency), bit(s.active), bit(s.interjected),
		uint64(in.Seq), uint64(in.Buttons), uint64(uint16(in.Move.X)), uint64(uint16(in.Move.Y)), uint64(uint16(in.Aim.X)), uint64(uint16(in.Aim.Y)))
}

func readInput(data []byte) (s sentInput, rest []byte, err error) {
	var count, stint, seen, latency, active, interjected, seq, buttons, moveX, moveY, aimX, aimY, later uint64
	rest, err = readNumbers(data, &count, &s.number, &stint, &seen, &latency, &active, &interjected, &seq, &buttons, &moveX, &moveY, &aimX, &aimY)
	for ; err == nil && count > inputNumbers; count-- {
		rest, err = readNumbers(rest, &later)
	}
	s.stint, s.seen, s.latency, s.active, s.interjected = uint32(stint), uint32(seen), time.Duration(latency), active != 0, interjected != 0
	s.input = sim.Input{
		Seq: uint32(seq), Buttons: sim.Buttons(buttons),
		Move: sim.Direction{X: int16(moveX), Y: int16(moveY)}, Aim: sim.Direction{X: int16(aimX), Y: int16(aimY)},
	}
	return s, rest, err
}

// An attendance is one member in a roll call.
type attendance struct {
	seat        sim.Seat
	silentUntil int64
	last        sentInput
}

func (a attendance) appendTo(out []byte) []byte {
	return a.last.appendTo(appendNumbers(out, uint64(a.seat), uint64(a.silentUntil)))
}

func readAttendance(data []byte) (a attendance, rest []byte, err error) {
	var seat, silentUntil uint64
	if rest, err = readNumbers(data, &seat, &silentUntil); err == nil {
		a.last, rest, err = readInput(rest)
	}
	a.seat, a.silentUntil = sim.Seat(seat), int64(silentUntil)
	return a, rest, err
}
