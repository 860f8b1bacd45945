package wire

import (
	"bytes"
	"time"

	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/transport/varint"
	"github.com/hovershell/hovershell/sim"
)

// InputsHeader is an edge's ID and a zero byte.
func InputsHeader(edge string) []byte { return append([]byte(edge), 0) }

// CutInputsHeader is the reverse of [InputsHeader].
func CutInputsHeader(message []byte) (edge string, inputs []byte) {
	id, inputs, _ := bytes.Cut(message, []byte{0})
	return string(id), inputs
}

// An Input is one on its way to a host.
type Input struct {
	room.Input
	// Number is the connection's.
	Number  uint64
	Epoch   uint32
	Latency time.Duration
}

// inputNumbers is how many varints this release sends for an input. Their count
// comes first, so a later one may add to the end.
const inputNumbers = 12

// Append adds the input to out.
func (in Input) Append(out []byte) []byte {
	out = varint.Append(out, inputNumbers, in.Number, uint64(in.Epoch), uint64(in.Seen), uint64(in.Latency), varint.Bit(in.Active), varint.Bit(in.Interjected))
	return intake.AppendInput(out, in.Input.Input)
}

// ReadInput is the reverse of [Input.Append].
func ReadInput(data []byte) (in Input, rest []byte, err error) {
	var count, epoch, seen, latency, active, interjected, later uint64
	if rest, err = varint.Read(data, &count, &in.Number, &epoch, &seen, &latency, &active, &interjected); err == nil {
		in.Input.Input, rest, err = intake.ReadInput(rest)
	}
	for ; err == nil && count > inputNumbers; count-- {
		rest, err = varint.Read(rest, &later)
	}
	in.Epoch, in.Seen, in.Latency, in.Active, in.Interjected = uint32(epoch), uint32(seen), time.Duration(latency), active != 0, interjected != 0
	return in, rest, err
}

// A MemberStatus is one connection in a [MemberSync].
type MemberStatus struct {
	Seat sim.Seat
	// SilentUntil is in Unix seconds.
	SilentUntil int64
	Last        Input
}

// Append adds the status to out.
func (s MemberStatus) Append(out []byte) []byte {
	return s.Last.Append(varint.Append(out, uint64(s.Seat), uint64(s.SilentUntil)))
}

// ReadMemberStatus is the reverse of [MemberStatus.Append].
func ReadMemberStatus(data []byte) (s MemberStatus, rest []byte, err error) {
	var seat, silentUntil uint64
	if rest, err = varint.Read(data, &seat, &silentUntil); err == nil {
		s.Last, rest, err = ReadInput(rest)
	}
	s.Seat, s.SilentUntil = sim.Seat(seat), int64(silentUntil)
	return s, rest, err
}
