package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/text/duration"
	"github.com/hovershell/hovershell/sim"
)

// With returns the options with one set from what a person typed. Whether the
// game has such a mode or map is for the room to say.
func (o Options) With(name, value string) (_ Options, err error) {
	value = strings.ToLower(value)
	switch strings.ToLower(name) {
	case "game":
		o.Game = value
	case "mode":
		o.Mode = value
	case "map":
		o.Map = value
	case "bots", "bot-count":
		o, err = o.withBots(name, value)
	case "seats":
		if o.Seats, err = strconv.Atoi(value); err != nil || o.Seats < 1 {
			err = fmt.Errorf("seats takes a number from 1 up, not %.32q", value)
		}
	case "time", "seconds":
		if _, err := strconv.Atoi(value); err == nil && name == "seconds" {
			value += "s"
		}
		if value == "none" {
			o.RoundTime = 0
		} else if o.RoundTime, err = duration.Parse(value); err != nil || o.RoundTime <= 0 {
			err = fmt.Errorf("time takes a length of time such as 90s, 3m or 1h, not %.32q", value)
		}
	default:
		err = fmt.Errorf("there is no option %.32q: choose from game, mode, map, bots, seats and time", name)
	}
	return o, err
}

// After completes a change of one option from those before. Another game starts
// from its defaults, and another mode has its own seats and time unless those were
// chosen. The map "any" lets the maps take turns.
func (o Options) After(before Options, game *sim.Game) Options {
	if o.Game != before.Game {
		return Options{Game: o.Game, Bots: o.Bots}.Complete(game)
	}
	was, now := before.Usual(game), o.Usual(game)
	if o.Mode != before.Mode {
		if o.Seats == was.Seats || o.Seats > now.Seats {
			o.Seats = now.Seats
		}
		if o.RoundTime == was.RoundTime {
			o.RoundTime = now.RoundTime
		}
	}
	if o.Map == "any" && !slices.ContainsFunc(game.Maps, func(m sim.Map) bool { return m.Name == o.Map }) {
		o.Map = ""
	}
	return o
}

// withBots takes a level or a number, so that one word serves for both.
func (o Options) withBots(name, value string) (Options, error) {
	count, err := strconv.Atoi(value)
	switch {
	case value == "auto":
		o.BotCount = 0
	case err != nil && name == "bots":
		o.Bots = sim.Level(value)
		return o, nil
	case err != nil || count < 0:
		return o, fmt.Errorf("%s takes a number from 0 up, or auto, not %.32q", name, value)
	case count == 0:
		o.Bots, o.BotCount = NoBots, 0
		return o, nil
	default:
		o.BotCount = count
	}
	if o.Bots == NoBots {
		o.Bots = sim.Normal
	}
	return o, nil
}

// Settings returns the words that make any options into these complete ones, through [Options.With].
func (o Options) Settings() []string {
	count, length := "auto", "none"
	if o.RoundTime > 0 {
		length = o.RoundTime.String()
	}
	if o.BotCount > 0 {
		count = strconv.Itoa(o.BotCount)
	}
	return []string{
		"game", o.Game, "mode", o.Mode, "map", cmp.Or(o.Map, "any"), "seats", strconv.Itoa(o.Seats),
		"bots", count, "bots", string(o.Bots), "time", length,
	}
}

// String describes complete options in a line, such as "tanks ffa, any map, 8 seats, normal bots, 3:00".
func (o Options) String() string {
	arena, bots := "any map", string(o.Bots)+" bots"
	if o.Map != "" {
		arena = "map " + o.Map
	}
	if o.Bots == NoBots {
		bots = "no bots"
	} else if o.BotCount > 0 {
		bots = Count(o.BotCount, string(o.Bots)+" bot")
	}
	return fmt.Sprintf("%s %s, %s, %s, %s, %s", o.Game, o.Mode, arena, Count(o.Seats, "seat"), bots, Length(o.RoundTime))
}

// Length writes a round's time as minutes and seconds, or as "no clock".
func Length(roundTime time.Duration) string {
	if roundTime == 0 {
		return "no clock"
	}
	seconds := int(roundTime / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Count writes a number with its noun, such as "1 seat" or "2 seats".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// SideNames is indexed by [sim.Team].
var SideNames = [...]string{"", "blue", "red"}

// ParseSide reads a side's name. Empty, or "any", is no side.
func ParseSide(name string) (sim.Team, error) {
	switch strings.ToLower(name) {
	case "", "any":
		return sim.NoTeam, nil
	case "blue":
		return sim.Blue, nil
	case "red":
		return sim.Red, nil
	}
	return sim.NoTeam, fmt.Errorf("a side is blue, red or any, not %.32q", name)
}
