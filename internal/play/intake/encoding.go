package intake

import (
	"github.com/hovershell/hovershell/internal/transport/varint"
	"github.com/hovershell/hovershell/sim"
)

// AppendInput writes all of an input but its Lag, which is for the room to say. Rooms' logs hold this form.
func AppendInput(out []byte, in sim.Input) []byte {
	return varint.Append(out, uint64(in.Seq), uint64(in.Buttons),
		uint64(uint16(in.Move.X)), uint64(uint16(in.Move.Y)), uint64(uint16(in.Aim.X)), uint64(uint16(in.Aim.Y)))
}

// ReadInput is the reverse of [AppendInput].
func ReadInput(data []byte) (_ sim.Input, rest []byte, err error) {
	var seq, buttons, moveX, moveY, aimX, aimY uint64
	rest, err = varint.Read(data, &seq, &buttons, &moveX, &moveY, &aimX, &aimY)
	return sim.Input{
		Seq: uint32(seq), Buttons: sim.Buttons(buttons),
		Move: sim.Direction{X: int16(moveX), Y: int16(moveY)}, Aim: sim.Direction{X: int16(aimX), Y: int16(aimY)},
	}, rest, err
}
