package convert

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// State returns a frame as a message. A scene that has terrain is sent as
// entities, with the terrain if asked, and any other as its board.
func State(frame *room.Frame, withTerrain bool) *protocol.State {
	var parts states.Parts
	Split(frame, &parts)
	return parts.Join(withTerrain)
}

// Split fills in the parts of a frame's state. They borrow its scene.
func Split(frame *room.Frame, parts *states.Parts) {
	*parts = states.Parts{Tick: frame.Tick, Outline: outline(frame)}
	f := &parts.Frame
	f.Scene, f.TicksLeft = frame.Scene, frame.TicksLeft
	if f.Terrain.Tiles != "" {
		f.Board = sim.Board{}
	}
	for seat := range frame.Players {
		player := &frame.Players[seat]
		f.Links[seat] = delta.Link{Ack: player.Ack, AckTicks: player.AckTicks, Milliseconds: roundUp(player.Latency, time.Millisecond)}
		if frame.Result == nil {
			f.Seats[seat] = delta.Seat{Kills: player.Kills, Deaths: player.Deaths, Place: player.Place}
		} else {
			f.Scores[seat].Points = 0
		}
	}
}

func outline(frame *room.Frame) *protocol.State {
	board := &frame.Board
	state := &protocol.State{
		Phase:     string(frame.Room.Phase),
		Scores:    scores(frame),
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
		state.Background = states.Color(board.Palette[0])
	}
	for _, team := range frame.Room.Mode.Sides() {
		state.TeamPoints = append(state.TeamPoints, int32(frame.TeamPoints[team]))
		if frame.Room.Mode.Objective != "" {
			state.TeamStatus = append(state.TeamStatus, frame.Sides[team].Status)
		}
	}
	return state
}

// Ghost returns one as its viewer sees it.
func Ghost(g ghost.Ghost) *protocol.Ghost {
	return &protocol.Ghost{
		Name: g.Name, X: int32(g.X), Y: int32(g.Y), Points: int32(g.Points), Alive: g.Alive,
		FineX: int32(g.FineX), FineY: int32(g.FineY), Lead: int32(g.Lead), Gap: g.Gap,
	}
}

// roundUp keeps a short time apart from none.
func roundUp(d, unit time.Duration) uint32 { return uint32((d + unit - 1) / unit) }

func partyColor(party room.Party) string { return states.Color(sim.SeatColor(party.Seat, party.Team)) }
