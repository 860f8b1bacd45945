package states

import (
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/protocol"
)

// Parts are a state, split into what changes all the time and what seldom does.
type Parts struct {
	Tick  uint32
	Frame delta.Frame
	// Outline has names, the phase and the like. In the results it also has the
	// points, kills, deaths and places, and the frame has none.
	Outline *protocol.State
}

// Join fills in the outline from the frame, and returns it.
func (p *Parts) Join(withTerrain bool) *protocol.State {
	state, f := p.Outline, &p.Frame
	state.Tick, state.TicksLeft = p.Tick, uint32(f.TicksLeft)
	state.Entities, state.Labels, state.Events = entities(f.Entities), labels(f.Labels), events(f.Events)
	state.Board = Pixels(&f.Board)
	if terrain := f.Terrain; terrain.Tiles != "" && withTerrain {
		state.Terrain = &protocol.Terrain{
			Columns: uint32(terrain.Columns), Rows: uint32(terrain.Rows), TileSize: uint32(terrain.TileSize), Tiles: terrain.Tiles,
		}
	}
	for _, row := range state.Scores {
		if !row.Gone && row.Seat < uint32(len(f.Scores)) {
			fillScore(row, f)
		}
	}
	return state
}

func fillScore(row *protocol.Score, f *delta.Frame) {
	score, seat, link := &f.Scores[row.Seat], &f.Seats[row.Seat], f.Links[row.Seat]
	row.Points += int32(score.Points)
	row.Kills += uint32(seat.Kills)
	row.Deaths += uint32(seat.Deaths)
	row.Place += uint32(seat.Place)
	row.Alive, row.X, row.Y, row.Status = score.Alive, int32(score.X), int32(score.Y), score.Status
	row.Health, row.MaxHealth = uint32(max(0, score.Health)), uint32(score.MaxHealth)
	row.Ack, row.AckTicks, row.Latency = link.Ack, link.AckTicks, link.Milliseconds
	for _, meter := range score.Meters {
		if meter.Name != "" {
			row.Meters = append(row.Meters, &protocol.Meter{Name: meter.Name, Value: uint32(meter.Value), Max: uint32(meter.Max)})
		}
	}
}
