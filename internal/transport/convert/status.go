package convert

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// Status says how a room is run, to someone with these powers there.
func Status(panel *spec.Panel, games []sim.Game, inCharge, owner bool) *protocol.RoomStatus {
	next := panel.Next
	_, game := options.Form(next, games)
	status := &protocol.RoomStatus{
		Next: &protocol.Room{
			Game: next.Game, Mode: next.Mode, Map: next.Map, Bots: string(next.Bots), BotCount: uint32(next.BotCount),
			Seats: uint32(next.Seats), Seconds: roundUp(next.RoundTime, time.Second), Standing: panel.Permanent,
			Options: wireSettings(options.Changed(next, game)),
		},
		Summary: panel.Summary(), Changed: panel.Changed, Named: panel.Named, Kept: panel.Kept, Locked: panel.Locked,
		Owner: panel.Owner.Name, InCharge: panel.InCharge.Name, MayOrder: inCharge, MayOwn: owner,
		KeptOut: panel.KeptOut, Knocking: panel.Knocking, Rounds: uint32(panel.Rounds),
	}
	if panel.Bots != (spec.Difficulty{}) {
		status.EarnedBotLevel, status.BotChoice = string(panel.Bots.Earned), panel.Bots.Choice()
	}
	for _, a := range panel.People {
		status.People = append(status.People, &protocol.Attendee{
			Name: a.Name, Bot: a.Bot, Seat: uint32(a.Seat), Team: uint32(a.Team), Chosen: uint32(a.Chosen), Queued: a.Queued, Away: a.Away,
		})
	}
	for _, t := range panel.Score {
		status.Score = append(status.Score, &protocol.Total{
			Name: t.Name, Bot: t.Bot, Rounds: uint32(t.Rounds), Wins: uint32(t.Wins), Points: int32(t.Points), Kills: uint32(t.Kills), Deaths: uint32(t.Deaths),
		})
	}
	return status
}
