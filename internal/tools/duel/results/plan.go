package results

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A Plan is all that decides which rounds a duel plays.
type Plan struct {
	Game string `json:"game"`
	Mode string `json:"mode"`
	// Options has those of the game's own that were changed.
	Options map[string]string `json:"options,omitempty"`
	// Maps is a [Digest] of the maps that are played.
	Maps    string `json:"maps"`
	Seconds int    `json:"seconds"`
	Seed    uint64 `json:"seed"`
	// Rounds is how many each pair plays.
	Rounds   int       `json:"rounds"`
	Entrants []Entrant `json:"entrants"`
	// Contest says that the names came from a list of entrants.
	Contest bool `json:"contest,omitempty"`
	// Patience and Thinking are the limits on a command's time.
	Patience time.Duration `json:"patience"`
	Thinking time.Duration `json:"thinking"`
}

// An Entrant has a name that no other has.
type Entrant struct {
	Name string `json:"name"`
	// Command is a [Digest], since a command may hold a token, and the folder of replays is handed round.
	Command string `json:"command"`
}

// Digest stands for a value that needs only to be compared.
func Digest(value any) string { return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, value))) }

// Pairs is how many pairs some bots make.
func Pairs(bots int) int { return bots * (bots - 1) / 2 }

// Total is the number of the last round.
func (p Plan) Total() int { return p.Rounds * Pairs(len(p.Entrants)) }

// League is false for two bots that were named on the command line.
func (p Plan) League() bool { return p.Contest || len(p.Entrants) > 2 }

// index returns -1 for a name that no entrant has.
func (p Plan) index(name string) int {
	return slices.IndexFunc(p.Entrants, func(e Entrant) bool { return e.Name == name })
}

// changeFrom says how an earlier plan differs, or nothing if it is of the same league. Commands and limits may differ.
func (p Plan) changeFrom(old Plan) string {
	switch {
	case old.Game != p.Game:
		return "its game was " + old.Game
	case old.Mode != p.Mode:
		return "its --mode was " + old.Mode
	case !slices.EqualFunc(old.Entrants, p.Entrants, func(a, b Entrant) bool { return a.Name == b.Name }):
		return p.changeOfEntrants(old)
	case old.Contest != p.Contest:
		return "its bots came from --entrants"
	case old.Rounds != p.Rounds:
		return fmt.Sprint("its --rounds was ", old.Rounds)
	case old.Seed != p.Seed:
		return fmt.Sprint("its --seed was ", old.Seed)
	case old.Seconds != p.Seconds:
		return fmt.Sprint("its --time was ", time.Duration(old.Seconds)*time.Second)
	case old.Maps != p.Maps:
		return "it had other maps"
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(old.Options)), slices.Sorted(maps.Keys(p.Options))) {
		if old.Options[name] != p.Options[name] {
			return fmt.Sprintf("its --%s was %s", name, cmp.Or(old.Options[name], "the default"))
		}
	}
	return ""
}

func (p Plan) changeOfEntrants(old Plan) string {
	for _, e := range p.Entrants {
		if old.index(e.Name) < 0 {
			return e.Name + " was not among its entrants"
		}
	}
	for _, e := range old.Entrants {
		if p.index(e.Name) < 0 {
			return e.Name + " was among its entrants"
		}
	}
	return "its entrants were in another order"
}
