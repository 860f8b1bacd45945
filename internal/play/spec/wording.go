package spec

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/sim"
)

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
	return fmt.Sprintf("%s %s, %s, %s, %s, %s", o.Game, o.Mode, arena, Count(o.Seats, "seat"), bots, Length(o.RoundTime)) + o.DescribeExtra()
}

// DescribeExtra words the extra options as the end of a list, such as ", apples 5".
func (o Options) DescribeExtra() string {
	var text strings.Builder
	for name, value := range o.Extra.All() {
		fmt.Fprintf(&text, ", %s %s", name, value)
	}
	return text.String()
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

// Unit makes a mode's objective, such as "points", agree with a number.
func Unit(n int, plural string) string {
	if n == 1 {
		return strings.TrimSuffix(plural, "s")
	}
	return plural
}

// SharedScore gives the result of a cooperative round.
func SharedScore(points int, objective string, players int) string {
	label := "Together"
	if players == 1 {
		label = "Final score"
	}
	return fmt.Sprintf("%s: %d %s", label, points, Unit(points, objective))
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
