package progress

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
)

// A Record is one player's progress. It is stored as JSON, so a field never gets another name or meaning.
type Record struct {
	Days  Days            `json:"days,omitzero"`
	Games map[string]Game `json:"games,omitzero"`
}

// A Game is a player's progress in one game.
type Game struct {
	// Goals has the names of those that were reached, in that order.
	Goals []string     `json:"goals,omitzero"`
	Bests []round.Mark `json:"bests,omitzero"`
	Skill Skill        `json:"skill,omitzero"`
	// Played is the end of the latest round.
	Played time.Time `json:"played,omitzero"`
}

// Add counts a player's part in a round, and returns what they gained by it.
func (r *Record) Add(result *round.Result, own round.Standing) *Gains {
	game := r.Games[result.Room.Game]
	gains := &Gains{Goals: game.reach(own.Goals), Bests: game.improve(own.Marks)}
	before := game.Skill
	game.Skill, game.Played = before.after(result, own), result.Ended.UTC().Truncate(time.Second)
	gains.Reached, gains.Level = game.Goals, game.Skill.Level()
	gains.Promoted = gains.Level.Strength() > before.Level().Strength()
	r.put(result.Room.Game, game)

	if own.Played >= round.FreeLeave || result.Finished && !own.Left {
		day, last := round.DayOf(result.Ended), r.Days.Last
		r.Days = r.Days.join(Days{First: day, Last: day})
		if r.Days.Last > last {
			gains.Days = r.Days.length()
		}
	}
	return gains
}

// Merge adds what the same person has done under another ID.
func (r *Record) Merge(other Record) {
	r.Days = r.Days.join(other.Days)
	for name, theirs := range other.Games {
		game := r.Games[name]
		game.reach(theirs.Goals)
		game.improve(theirs.Bests)
		game.Skill = max(game.Skill, theirs.Skill)
		if theirs.Played.After(game.Played) {
			game.Played = theirs.Played
		}
		r.put(name, game)
	}
}

func (r *Record) put(name string, game Game) {
	if r.Games == nil {
		r.Games = map[string]Game{}
	}
	r.Games[name] = game
}

func (g *Game) reach(goals []string) (added []string) {
	for _, name := range goals {
		if !slices.Contains(g.Goals, name) {
			g.Goals, added = append(g.Goals, name), append(added, name)
		}
	}
	return added
}

func (g *Game) improve(marks []round.Mark) (improved []Improvement) {
	for _, mark := range marks {
		i := g.best(mark.Name)
		if i < 0 {
			i, g.Bests = len(g.Bests), append(g.Bests, round.Mark{})
		}
		if mark.Beats(g.Bests[i]) {
			improved = append(improved, Improvement{mark, g.Bests[i].Value})
			g.Bests[i] = mark
		}
	}
	return improved
}

func (g *Game) best(name string) int {
	return slices.IndexFunc(g.Bests, func(m round.Mark) bool { return m.Name == name })
}
