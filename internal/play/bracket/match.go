package bracket

import (
	"cmp"
	"slices"
)

// A Match is a series of rounds. It is stored as JSON, which the SQL views read,
// so its tags cannot change without a migration.
type Match struct {
	Stage   int      `json:"stage"`
	Players []Player `json:"players,omitempty"`
	// Rounds counts those played, the extra one for a tie included.
	Rounds   int      `json:"rounds,omitempty"`
	Decision Decision `json:"decision,omitempty"`
	// Replays has the ID of each round that was recorded.
	Replays []string `json:"replays,omitempty"`
	// Heard has the IDs of its rounds, since a result may come twice.
	Heard []int64 `json:"heard,omitempty"`
}

// A Player is an entrant's part in a match.
type Player struct {
	Seed int `json:"seed"`
	// Score has a point for each rival who was beaten in each round, and TieBreak
	// the same for the extra round.
	Score    int `json:"score,omitempty"`
	TieBreak int `json:"tie_break,omitempty"`
	// Out is for someone who did not come, or was dropped.
	Out bool `json:"out,omitempty"`
	Won bool `json:"won,omitempty"`
}

// A Decision says how a match was settled. It is empty until then.
type Decision string

// The decisions.
const (
	Played  Decision = "played"
	Bye     Decision = "bye"
	Forfeit Decision = "forfeit"
	BySeed  Decision = "seed"
	Ruled   Decision = "ruled"
)

func compareScores(a, b Player) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.TieBreak, a.TieBreak))
}

// ranking returns the players who qualify, best first.
func (m *Match) ranking(qualifies func(Player) bool) (ranked []*Player) {
	for i, p := range m.Players {
		if qualifies(p) {
			ranked = append(ranked, &m.Players[i])
		}
	}
	slices.SortFunc(ranked, func(a, b *Player) int { return cmp.Or(compareScores(*a, *b), cmp.Compare(a.Seed, b.Seed)) })
	return ranked
}

func isIn(p Player) bool { return !p.Out }

// decide settles a match of which so many go on, if no round is needed for that.
func (m *Match) decide(bestOf, goOn int) {
	in := m.ranking(isIn)
	switch {
	case len(m.Players) <= goOn:
		m.Decision = Bye
	case len(in) <= goOn:
		m.Decision = Forfeit
	case m.Rounds > bestOf && compareScores(*in[goOn-1], *in[goOn]) == 0:
		m.Decision = BySeed
	case m.Rounds > bestOf, in[goOn-1].Score-in[goOn].Score > (bestOf-m.Rounds)*(len(in)-1):
		m.Decision = Played
	default:
		return
	}
	for _, p := range in[:min(goOn, len(in))] {
		p.Won = true
	}
}

// lineup returns who plays the next round of an undecided match. The extra round
// is only for those who are level at the last place that goes on.
func (m *Match) lineup(bestOf, goOn int) (seeds []int) {
	cut := m.ranking(isIn)[goOn-1].Score
	for _, p := range m.Players {
		if !p.Out && (m.Rounds < bestOf || p.Score == cut) {
			seeds = append(seeds, p.Seed)
		}
	}
	return seeds
}

// Winners returns the seeds of those who won, or go on.
func (m *Match) Winners() (seeds []int) {
	for _, p := range m.Players {
		if p.Won {
			seeds = append(seeds, p.Seed)
		}
	}
	return seeds
}

// Player returns the part of a seed in the match, or nil.
func (m *Match) Player(seed int) *Player {
	if i := slices.IndexFunc(m.Players, func(p Player) bool { return p.Seed == seed }); i >= 0 {
		return &m.Players[i]
	}
	return nil
}
