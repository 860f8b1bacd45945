package states

import (
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// newList makes n messages in two allocations.
func newList[T any](n int) []*T {
	values, list := make([]T, n), make([]*T, n)
	for i := range list {
		list[i] = &values[i]
	}
	return list
}

// Pixels lists all but the background.
func Pixels(board *sim.Board) []*protocol.Pixel {
	painted := 0
	for _, index := range board.Pixels {
		if index != 0 {
			painted++
		}
	}
	list := newList[protocol.Pixel](painted)
	colors := make([]string, len(board.Palette))
	next := 0
	for at, index := range board.Pixels {
		if index == 0 {
			continue
		}
		if colors[index] == "" {
			colors[index] = Color(board.Palette[index])
		}
		*list[next] = protocol.Pixel{
			X: uint32(at % board.Width), Y: uint32(at / board.Width), Color: colors[index], Seat: uint32(board.Palette[index].Owner),
		}
		next++
	}
	return list
}

func entities(from []sim.Entity) []*protocol.Entity {
	list := newList[protocol.Entity](len(from))
	for i, e := range from {
		*list[i] = protocol.Entity{
			Id: e.ID, Kind: e.Kind, Seat: uint32(e.Owner),
			X: e.X, Y: e.Y, Vx: e.VX, Vy: e.VY, Heading: e.Heading, Aim: e.Aim,
			Value: e.Value, Flags: e.Flags, Timer: e.Timer,
			Variant: e.Variant, Count: e.Count, Cooldown: e.Cooldown, Team: uint32(e.Team),
		}
	}
	return list
}

func labels(from []sim.Label) []*protocol.Label {
	list := newList[protocol.Label](len(from))
	for i, l := range from {
		*list[i] = protocol.Label{X: int32(l.X), Y: int32(l.Y), Text: l.Text, Color: Color(l.Color)}
	}
	return list
}

func events(from []sim.Event) []*protocol.Event {
	list := newList[protocol.Event](len(from))
	for i, e := range from {
		*list[i] = protocol.Event{
			Id: e.ID, Kind: string(e.Kind), Age: uint32(e.Age), Life: uint32(e.Life), X: e.X, Y: e.Y, Size: e.Size, From: e.From,
			Seat: uint32(e.Seat), By: uint32(e.By), Team: uint32(e.Team), Text: e.Text,
		}
	}
	return list
}

// Color is written as #rrggbb.
func Color(color sim.Color) string {
	const digits = "0123456789abcdef"
	text := [7]byte{'#'}
	for i := range 6 {
		text[6-i] = digits[color.RGB>>(4*i)&15]
	}
	return string(text[:])
}
