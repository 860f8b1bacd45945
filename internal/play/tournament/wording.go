package tournament

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
)

func (t *Live) names(seeds ...int) string {
	names := make([]string, len(seeds))
	for i, seed := range seeds {
		names[i] = nameOf(t.Entrant(seed).Account)
	}
	return english.WordSeries(names, "and")
}

func (t *Live) summary() string {
	parts := []string{t.Game + " " + t.Mode + t.DescribeExtra(), string(t.Format)}
	if t.Seats > 2 {
		parts = append(parts, fmt.Sprintf("heats of %d", t.Seats))
	}
	if t.BestOf > 1 {
		parts = append(parts, fmt.Sprintf("best of %d", t.BestOf))
	}
	if t.RoundTime > 0 {
		parts = append(parts, spec.Length(t.RoundTime)+" rounds")
	}
	if t.Map != "" {
		parts = append(parts, "map "+t.Map)
	}
	if t.Rated {
		parts = append(parts, "rated")
	}
	return strings.Join(parts, ", ")
}

// condition follows "is".
func (t *Live) condition() string {
	switch {
	case t.Cancelled:
		return "cancelled"
	case t.Paused:
		return "paused"
	}
	return map[bracket.State]string{bracket.Open: "open for entries", bracket.Running: "running", bracket.Done: "over"}[t.State]
}

func (t *Live) progress() string {
	switch {
	case t.isOpenRoom():
		return "an open room"
	case t.State == bracket.Open:
		return "open, " + english.Plural(t.Count(), "entrant", "")
	case t.Cancelled || t.Paused:
		return t.condition()
	case t.State == bracket.Done:
		return "won by " + t.names(t.Winner())
	}
	return strings.ToLower(t.title(t.Matches[t.current()].Stage))
}

func (t *Live) title(stage int) string {
	last := t.Matches[len(t.Matches)-1].Stage
	if titles := []string{"Final", "Semi-final", "Quarter-final"}; t.Format == bracket.Knockout && last-stage < len(titles) {
		return titles[last-stage]
	}
	return fmt.Sprintf("Stage %d of %d", stage, last)
}

// matchProgress says how far a match has come, or how it ended.
func (t *Live) matchProgress(match int) string {
	m, active := &t.Matches[match], t.Active[match]
	winners := m.Winners()
	won := t.names(winners...) + " " + english.PluralWord(len(winners), "wins", "win")
	switch {
	case m.Decision != "" && len(winners) == 0:
		return "nobody wins"
	case m.Decision == bracket.Bye:
		return "a bye for " + t.names(winners...)
	case m.Decision != "":
		return won + map[bracket.Decision]string{
			bracket.Played: score(m), bracket.Forfeit: " by forfeit", bracket.BySeed: " a tie as the higher seed", bracket.Ruled: " by the organiser's ruling",
		}[m.Decision]
	case t.Cancelled:
		return "not played"
	case m.Rounds >= t.BestOf:
		return "a tie, so one more round"
	case m.Rounds > 0:
		return fmt.Sprintf("%d of up to %d rounds played", m.Rounds, t.BestOf)
	case active == nil:
		return "to come"
	case active.inPlay():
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

// report is matchProgress as a sentence.
func (t *Live) report(match int) string {
	m := &t.Matches[match]
	line := fmt.Sprintf("%s: %s", t.title(m.Stage), t.matchProgress(match))
	if m.Decision == "" && len(m.Players) == 2 {
		a, b := m.Players[0], m.Players[1]
		line += fmt.Sprintf(" (%s %d, %s %d)", t.names(a.Seed), a.Score, t.names(b.Seed), b.Score)
	}
	if t.Winner() != 0 {
		return fmt.Sprintf("%s. %s has won %s!", line, t.names(t.Winner()), t.Name)
	}
	return line + "."
}

// closingReason says why the room of a match closes.
func (t *Live) closingReason(match int) string {
	if t.Cancelled || t.Paused && t.Matches[match].Decision == "" {
		return fmt.Sprintf("%s is %s.", t.Name, t.condition())
	}
	return t.report(match)
}

func (t *Live) rivals(match, seed int) string {
	var seeds []int
	for _, p := range t.Matches[match].Players {
		if p.Seed != seed && !p.Out {
			seeds = append(seeds, p.Seed)
		}
	}
	if len(seeds) > 2 {
		return fmt.Sprintf("%d others", len(seeds))
	}
	return t.names(seeds...)
}

func (t *Live) callNotice(active *ActiveMatch, id int64) string {
	return fmt.Sprintf("%s, %s: you play %s.", t.Name, strings.ToLower(t.title(t.Matches[active.Match].Stage)), t.rivals(active.Match, t.Find(id)+1))
}

// note says what is next for an account.
func (t *Live) note(id int64) string {
	seed, active := t.Find(id)+1, t.activeMatchOf(id)
	switch {
	case t.Cancelled && t.Missed != "", seed == 0 && t.State == bracket.Open && t.OpenRoom != "" && t.Missed != "":
		return t.missedNote()
	case t.Cancelled:
		return "It was cancelled."
	case seed == 0 && t.State == bracket.Open && t.Schedule.IsSet():
		return "Anyone with an account can enter now, and come back for the start."
	case seed != 0 && seed == t.Winner():
		return "You have won!"
	case seed == 0 && t.State == bracket.Open:
		return "Anyone with an account can enter, until " + nameOf(t.Organiser) + " starts it."
	case seed == 0:
		return ""
	case t.Entrant(seed).Dropped:
		return "You are no longer in this tournament."
	case t.State == bracket.Open && t.Schedule.IsSet():
		return "You have entered. Be online at the start, or you are left out with no loss."
	case t.State == bracket.Open:
		return "You have entered. Stay connected: you are seated when your match is due."
	case active != nil && active.Held:
		return "Your match waits for a player who is in a rated round, or out of reach."
	case active != nil:
		return "Your match is on."
	}
	match := t.nextMatch(seed)
	switch {
	case match < 0:
		return t.finalNote(seed)
	case t.Paused:
		return "The organiser has paused it. You are seated when it goes on."
	case t.Drawn(match):
		return "Next you play " + t.rivals(match, seed) + ". You are seated when it is due."
	}
	return "You are through. You are seated when your next match is due."
}

func (t *Live) finalNote(seed int) string {
	standings := t.Standings()
	place := standings[slices.IndexFunc(standings, func(s bracket.Standing) bool { return s.Seed == seed })].Place
	switch {
	case t.State == bracket.Done:
		return fmt.Sprintf("You came %s of %d.", humanize.Ordinal(place), len(standings))
	case t.Format == bracket.League:
		return "You have played all your matches."
	}
	return "You are out. Stay and watch the rest."
}
