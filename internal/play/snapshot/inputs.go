package snapshot

import (
	"encoding/base64"
	"errors"

	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/transport/varint"
	"github.com/hovershell/hovershell/sim"
)

// Inputs are a stretch of a journal's. In JSON they are varints, in base64: an object
// for each would be most of a log, and most of the work of writing it.
type Inputs []round.Change[sim.Input]

var errDamagedInputs = errors.New("a journal's inputs are damaged")

// MarshalText writes each input's tick, seat, lag, number, buttons, move and aim.
func (inputs Inputs) MarshalText() ([]byte, error) {
	var data []byte
	for _, change := range inputs {
		data = varint.Append(data, uint64(change.Tick), uint64(change.Seat), uint64(change.Value.Lag))
		data = intake.AppendInput(data, change.Value)
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText is the reverse of MarshalText.
func (inputs *Inputs) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	for *inputs = nil; err == nil && len(data) > 0; {
		var tick, seat, lag uint64
		var input sim.Input
		if data, err = varint.Read(data, &tick, &seat, &lag); err == nil {
			input, data, err = intake.ReadInput(data)
		}
		input.Lag = uint8(lag)
		*inputs = append(*inputs, round.Change[sim.Input]{Tick: uint32(tick), Seat: uint8(seat), Value: input})
	}
	if err != nil {
		return errDamagedInputs
	}
	return nil
}
