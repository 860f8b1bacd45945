package convert

import (
	"time"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
)

// State returns a frame as a message. A scene that has terrain is sent as
// entities, with the terrain if asked, and any other as its board.
func State(frame *room.Frame, withTerrain bool) *protocol.State {
	board := &frame.Board
	state := &protocol.State{
		Tick:      frame.Tick,
		Phase:     string(frame.Room.Phase),
		Entities:  entities(frame.Entities),
		Labels:    labels(frame.Labels),
		Events:    events(frame.Events),
		Scores:    scores(frame),
		TicksLeft: uint32(frame.TicksLeft),
		Round:     uint32(frame.Round),
		Map:       frame.Room.Map,
		Width:     uint32(board.Width),
		Height:    uint32(board.Height),
		Watchers:  uint32(frame.Room.Watchers),
		Next:      string(frame.Next),
		Draw:      frame.Result != nil && frame.Result.Draw,
		Paused:    frame.Room.Paused,
		ResumesIn: roundUp(frame.Room.ResumesIn, time.Second),
	}
	state.Still = frame.StillSince != 0
	if frame.Result != nil {
		state.Replay = frame.Result.Replay
	}
	if turn := frame.Turn; turn != nil && turn.ID != 0 {
		state.Question = &protocol.Question{Id: turn.ID, Text: turn.Text, Choices: turn.Choices, TicksLeft: uint32(turn.TicksLeft)}
	}
	if len(board.Palette) > 0 {
		state.Background = hexColor(board.Palette[0])
	}
	for _, team := range frame.Room.Mode.Sides() {
		state.TeamPoints = append(state.TeamPoints, int32(frame.TeamPoints[team]))
		if frame.Room.Mode.Objective != "" {
			state.TeamStatus = append(state.TeamStatus, frame.Sides[team].Status)
		}
	}
	if terrain := frame.Terrain; terrain.Tiles == "" {
		state.Board = pixels(board)
	} else if withTerrain {
		state.Terrain = &protocol.Terrain{
			Columns: uint32(terrain.Columns), Rows: uint32(terrain.Rows), TileSize: uint32(terrain.TileSize), Tiles: terrain.Tiles,
		}
	}
	return state
}

// newList makes n messages in two allocations.
func newList[T any](n int) []*T {
	values, list := make([]T, n), make([]*T, n)
	for i := range list {
		list[i] = &values[i]
	}
	return list
}

func pixels(board *sim.Board) []*protocol.Pixel {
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
			colors[index] = hexColor(board.Palette[index])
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
		*list[i] = protocol.Label{X: int32(l.X), Y: int32(l.Y), Text: l.Text, Color: hexColor(l.Color)}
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

// roundUp keeps a short time apart from none.
func roundUp(d, unit time.Duration) uint32 { return uint32((d + unit - 1) / unit) }

func partyColor(party room.Party) string { return hexColor(sim.SeatColor(party.Seat, party.Team)) }

func hexColor(color sim.Color) string {
	const digits = "0123456789abcdef"
	text := [7]byte{'#'}
	for i := range 6 {
		text[6-i] = digits[color.RGB>>(4*i)&15]
	}
	return string(text[:])
}
