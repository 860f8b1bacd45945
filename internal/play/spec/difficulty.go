package spec

import (
	"cmp"
	"strings"

	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// AutoBots is the word for a [Difficulty] that follows a player's results.
const AutoBots = "auto"

// BotChoices are the words that [ParseBots] takes.
var BotChoices = []string{AutoBots, string(sim.Easy), string(sim.Normal), string(sim.Insane)}

// A Difficulty is the level of bots that a person meets while they are alone in a quick match.
// The zero value leaves the bots at the room's level.
type Difficulty struct {
	// Earned follows their recent results. Chosen, unless it is empty, replaces it.
	Earned sim.Level `json:"earned,omitzero"`
	Chosen sim.Level `json:"chosen,omitzero"`
}

// Level is the one in force.
func (d Difficulty) Level() sim.Level { return cmp.Or(d.Chosen, d.Earned) }

// Choice is the one of [BotChoices] that gives the difficulty.
func (d Difficulty) Choice() string { return cmp.Or(string(d.Chosen), AutoBots) }

// String gives the level, such as "easy (auto)" or "insane".
func (d Difficulty) String() string {
	if d.Chosen == "" {
		return string(d.Earned) + " (" + AutoBots + ")"
	}
	return string(d.Chosen)
}

// ParseBots reads one of [BotChoices], as a value for [Difficulty.Chosen].
func ParseBots(words ...string) (sim.Level, error) {
	switch word := strings.ToLower(strings.Join(words, " ")); {
	case word == AutoBots:
		return "", nil
	case sim.Level(word).Strength() > 0:
		return sim.Level(word), nil
	}
	return "", refusal.New("bad_command", "Bots are easy, normal or insane, or auto to follow your results. For example: /bots easy")
}

// HasUsualBots reports whether the room is a quick match whose bots suit a person who is alone in it.
func (r Room) HasUsualBots(mode sim.Mode) bool {
	return r.Listed && r.ID == 0 && r.Tournament == "" && !r.Ladder && r.Bots == sim.Normal && !mode.Cooperative
}

// Summary describes the next round, with the bots that are in force.
func (p *Panel) Summary() string {
	next := p.Next
	next.Bots = cmp.Or(p.Bots.Level(), next.Bots)
	return next.String()
}
