package convert

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// maxRows bounds a state after a long round that many passed through.
const maxRows = 24

// scores are the rows of an outline. They have a standing only in the results.
func scores(frame *room.Frame) []*protocol.Score {
	rows, list := new([sim.MaxSeats]protocol.Score), make([]*protocol.Score, 0, sim.MaxSeats)
	for seat := range frame.Players {
		player := &frame.Players[seat]
		if player.Name == "" {
			continue
		}
		row := &rows[len(list)]
		*row = protocol.Score{
			Seat: uint32(seat), Name: player.Name, Color: partyColor(player.Party), Team: uint32(player.Team), Won: player.Won,
			Bot: player.Bot, Guest: player.Guest(), Via: player.Via, Ready: player.Ready, Away: player.Away, Benched: player.Benched,
		}
		list = append(list, row)
		if frame.Result != nil {
			row.Points, row.Kills, row.Deaths, row.Place = int32(frame.Scores[seat].Points), uint32(player.Kills), uint32(player.Deaths), uint32(player.Place)
		}
	}
	if frame.Result != nil {
		return withResult(list, frame)
	}
	return list
}

// withResult gives the seated players their standings, and adds a row for each
// standing whose player has gone.
func withResult(rows []*protocol.Score, frame *room.Frame) []*protocol.Score {
	result := frame.Result
	rowOf := map[int]*protocol.Score{}
	for _, row := range rows {
		player := &frame.Players[row.Seat]
		rowOf[result.Find(player.ID, player.Seat)] = row
	}
	for i, standing := range result.Standings {
		row := rowOf[i]
		if row == nil && len(rows) >= maxRows {
			continue
		}
		if row == nil {
			row = &protocol.Score{Gone: true, Bot: standing.Bot, Guest: standing.ID < 0}
			if !slices.ContainsFunc(rows, func(other *protocol.Score) bool { return other.Seat == uint32(standing.Seat) }) {
				row.Seat = uint32(standing.Seat)
			}
			rows = append(rows, row)
		}
		setStanding(row, standing, frame.Stakes[i])
		if !row.Gone {
			row.Gains = gains(frame.Stakes[i].Gains.Lines(frame.Room.Game, result.Room.Mode))
		}
	}
	return rows
}

func setStanding(row *protocol.Score, s round.Standing, stake rating.Stake) {
	row.Name, row.Color, row.Team, row.Benched = s.Name, states.Color(sim.SeatColor(s.Seat, s.Team)), uint32(s.Team), false
	row.Points, row.Kills, row.Deaths = int32(s.Points), uint32(s.Kills), uint32(s.Deaths)
	row.Place, row.Won, row.Left = uint32(s.Place), s.Won, s.Left
	row.Milliseconds, row.Medal = uint32(s.Milliseconds), s.Medal.String()
	for _, figure := range s.Figures {
		row.Figures = append(row.Figures, &protocol.Figure{Name: figure.Name, Value: figure.Value})
	}
	row.Rating = &protocol.Rating{
		Unrated: string(stake.Unrated), Settled: stake.Settled, Change: int32(stake.Change), Label: stake.Label(), Note: stake.Explain(),
		DailyNote: stake.Daily.Explain(),
	}
	if stake.Daily.OnBoard() {
		row.Rating.DailyRank = uint32(stake.Daily.Rank)
	}
}
