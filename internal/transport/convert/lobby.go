package convert

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"time"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// Room describes a room.
func Room(info room.Info) *protocol.Room {
	described := &protocol.Room{
		Name: info.Name, Game: info.Game.Name, Mode: info.Mode.Name, Map: info.Map, Bots: string(info.Options.Bots),
		Seats: uint32(info.Options.Seats), Players: uint32(info.Players), Watchers: uint32(info.Watchers),
		Phase: string(info.Phase), SecondsLeft: roundUp(info.TimeLeft, time.Second), Listed: info.Listed, Rated: info.Rated,
		BotCount: uint32(info.Options.BotCount), Seconds: roundUp(info.Options.RoundTime, time.Second), Standing: info.Permanent, Ladder: info.Ladder,
		Region: info.Region, Options: wireSettings(options.Changed(info.Options, info.Game)),
	}
	if info.Options.Extra != "" {
		described.Goal = info.Game.Goal(info.Mode, info.Options.Extra)
	}
	return described
}

// Game describes a game, whose input and state are in the given component.
func Game(game sim.Game, component uint32) *protocol.GameInfo {
	info := &protocol.GameInfo{
		Name: game.Name, Summary: game.Summary, TickRate: uint32(game.TickRate), Seats: uint32(game.Seats),
		Seconds: roundUp(game.RoundTime, time.Second), Component: component, Options: optionList(&game),
	}
	for _, mode := range game.Modes {
		info.Modes = append(info.Modes, &protocol.Mode{
			Name: mode.Name, Goal: game.Goal(mode, ""), Teams: mode.Teams, Cooperative: mode.Cooperative, Objective: mode.Objective,
			Daily: mode.Daily, Records: mode.Records, Timed: mode.Timed, Tutorial: mode.Tutorial,
			Seats: uint32(mode.Seats), Seconds: roundUp(mode.RoundTime, time.Second),
		})
	}
	for _, piece := range game.Legend {
		info.Legend = append(info.Legend, &protocol.Piece{
			Name: piece.Name, Text: piece.Text, Mode: piece.Mode,
			Width: uint32(piece.Picture.Width), Height: uint32(piece.Picture.Height), Picture: states.Pixels(&piece.Picture),
		})
	}
	for _, arena := range game.Maps {
		info.Maps = append(info.Maps, arena.Name)
	}
	for _, control := range game.Controls {
		info.Controls = append(info.Controls, &protocol.Control{
			Name: control.Name, Label: control.Label, Keys: control.Keys, Kind: string(control.Kind),
			X: int32(control.Direction.X), Y: int32(control.Direction.Y), Button: uint32(control.Button),
		})
	}
	return info
}

// Said returns a line of chat, with its number on the connection.
func Said(event room.Event, seq uint32) *protocol.Said {
	return &protocol.Said{
		From: event.From.Name, Text: event.Text, Channel: string(event.Channel), To: event.To.Name,
		Color: partyColor(event.From), Bot: event.From.Bot, Old: event.Old, Seq: seq, Time: strconv.FormatInt(event.Time.UnixMicro(), 10),
		Line: event.Line, Speaker: speakerKey(event.From.ID),
	}
}

// speakerKey stands for a person's ID, which clients are not told.
func speakerKey(id int64) string {
	sum := sha256.Sum256(strconv.AppendInt(nil, id, 10))
	return hex.EncodeToString(sum[:4])
}

// LinesRemoved returns a removal.
func LinesRemoved(r room.Removal) *protocol.LinesRemoved {
	removed := &protocol.LinesRemoved{Line: r.Line}
	for _, id := range r.Speakers {
		removed.Speakers = append(removed.Speakers, speakerKey(id))
	}
	if !r.Before.IsZero() {
		removed.Before = strconv.FormatInt(r.Before.UnixMicro(), 10)
	}
	return removed
}

// Killed returns a death.
func Killed(event room.Event) *protocol.Killed {
	return &protocol.Killed{
		Killer: event.From.Name, Victim: event.To.Name, KillerSeat: uint32(event.From.Seat), VictimSeat: uint32(event.To.Seat),
		With: event.Cause.With, Bounced: event.Cause.Bounced, By: event.Cause.By,
	}
}
