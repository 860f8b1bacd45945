package tournament

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/hovershell/hovershell/internal/play/bracket"
)

func (c *cup) names(seeds ...int) string {
	names := make([]string, len(seeds))
	for i, seed := range seeds {
		names[i] = nameOf(c.Entrant(seed).Account)
	}
	return english.WordSeries(names, "and")
}

func (c *cup) summary() string {
	parts := []string{c.Game + " " + c.Mode + c.DescribeExtra(), string(c.Format)}
	if c.Seats > 2 {
		parts = append(parts, fmt.Sprintf("heats of %d", c.Seats))
	}
	if c.BestOf > 1 {
		parts = append(parts, fmt.Sprintf("best of %d", c.BestOf))
	}
	if c.Rated {
		parts = append(parts, "rated")
	}
	return strings.Join(parts, ", ")
}

// condition follows "is".
func (c *cup) condition() string {
	switch {
	case c.Cancelled:
		return "cancelled"
	case c.Paused:
		return "paused"
	}
	return map[bracket.State]string{bracket.Open: "open for entries", bracket.Running: "running", bracket.Done: "over"}[c.State]
}

func (c *cup) progress() string {
	switch {
	case c.State == bracket.Open:
		return "open, " + english.Plural(c.Count(), "entrant", "")
	case c.Cancelled || c.Paused:
		return c.condition()
	case c.State == bracket.Done:
		return "won by " + c.names(c.Winner())
	}
	return strings.ToLower(c.title(c.Matches[c.current()].Stage))
}

func (c *cup) title(stage int) string {
	last := c.Matches[len(c.Matches)-1].Stage
	if titles := []string{"Final", "Semi-final", "Quarter-final"}; c.Format == bracket.Knockout && last-stage < len(titles) {
		return titles[last-stage]
	}
	return fmt.Sprintf("Stage %d of %d", stage, last)
}

// standing says how a match stands, or how it ended.
func (c *cup) standing(match int) string {
	m, t := &c.Matches[match], c.tables[match]
	winners := m.Winners()
	won := c.names(winners...) + " " + english.PluralWord(len(winners), "wins", "win")
	switch {
	case m.Decision != "" && len(winners) == 0:
		return "nobody wins"
	case m.Decision == bracket.Bye:
		return "a bye for " + c.names(winners...)
	case m.Decision != "":
		return won + map[bracket.Decision]string{
			bracket.Played: score(m), bracket.Forfeit: " by forfeit", bracket.BySeed: " a tie as the higher seed", bracket.Ruled: " by the organiser's ruling",
		}[m.Decision]
	case c.Cancelled:
		return "not played"
	case m.Rounds >= c.BestOf:
		return "a tie, so one more round"
	case m.Rounds > 0:
		return fmt.Sprintf("%d of up to %d rounds played", m.Rounds, c.BestOf)
	case t == nil:
		return "to come"
	case t.inPlay():
		return "in play"
	}
	return "waiting for its players"
}

// score is that of a duel of several rounds, the winner's first.
func score(m *bracket.Match) string {
	if len(m.Players) != 2 || m.Rounds == 1 {
		return ""
	}
	a, b := m.Players[0].Score+m.Players[0].TieBreak, m.Players[1].Score+m.Players[1].TieBreak
	return fmt.Sprintf(" %d-%d", max(a, b), min(a, b))
}

// report is standing as a sentence.
func (c *cup) report(match int) string {
	m := &c.Matches[match]
	line := fmt.Sprintf("%s: %s", c.title(m.Stage), c.standing(match))
	if m.Decision == "" && len(m.Players) == 2 {
		a, b := m.Players[0], m.Players[1]
		line += fmt.Sprintf(" (%s %d, %s %d)", c.names(a.Seed), a.Score, c.names(b.Seed), b.Score)
	}
	if c.Winner() != 0 {
		return fmt.Sprintf("%s. %s has won %s!", line, c.names(c.Winner()), c.Name)
	}
	return line + "."
}

// parting says why the room of a match closes.
func (c *cup) parting(match int) string {
	if c.Cancelled || c.Paused && c.Matches[match].Decision == "" {
		return fmt.Sprintf("%s is %s.", c.Name, c.condition())
	}
	return c.report(match)
}

func (c *cup) rivals(match, seed int) string {
	var seeds []int
	for _, p := range c.Matches[match].Players {
		if p.Seed != seed && !p.Out {
			seeds = append(seeds, p.Seed)
		}
	}
	if len(seeds) > 2 {
		return fmt.Sprintf("%d others", len(seeds))
	}
	return c.names(seeds...)
}

func (c *cup) summons(t *table, id int64) string {
	return fmt.Sprintf("%s, %s: you play %s.", c.Name, strings.ToLower(c.title(c.Matches[t.match].Stage)), c.rivals(t.match, c.Find(id)+1))
}

// note says what is next for an account.
func (c *cup) note(id int64) string {
	seed := c.Find(id) + 1
	switch {
	case c.Cancelled:
		return "It was cancelled."
	case seed != 0 && seed == c.Winner():
		return "You have won!"
	case seed == 0 && c.State == bracket.Open:
		return "Anyone with an account can enter, until " + nameOf(c.Organiser) + " starts it."
	case seed == 0:
		return ""
	case c.Entrant(seed).Dropped:
		return "You are no longer in this tournament."
	case c.State == bracket.Open:
		return "You have entered. Stay connected: you are seated when your match is due."
	case c.tableOf(id) != nil:
		return "Your match is on. If you are not there within a minute, you forfeit."
	}
	match := c.nextMatch(seed)
	switch {
	case match < 0:
		return c.farewell(seed)
	case c.Paused:
		return "The organiser has paused it. You are seated when it goes on."
	case c.Drawn(match):
		return "Next you play " + c.rivals(match, seed) + ". You are seated when it is due."
	}
	return "You are through. You are seated when your next match is due."
}

func (c *cup) farewell(seed int) string {
	standings := c.Standings()
	place := standings[slices.IndexFunc(standings, func(s bracket.Standing) bool { return s.Seed == seed })].Place
	switch {
	case c.State == bracket.Done:
		return fmt.Sprintf("You came %s of %d.", humanize.Ordinal(place), len(standings))
	case c.Format == bracket.League:
		return "You have played all your matches."
	}
	return "You are out. Stay and watch the rest."
}
