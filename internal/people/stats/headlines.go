package stats

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/store"
)

const (
	// maxOfAKind keeps ordinary results from crowding out the rest.
	maxOfAKind = 4
	// A rare feat is ranked as if it were so much newer than it is.
	rareFeatLead = 24 * time.Hour
)

// A Headline is one line of a home screen, worded for both clients.
type Headline struct {
	Text string
	// About is the person in it, if any. Nobody sees it who ignores them.
	About int64
	// Time is when it happened, if it is past.
	Time time.Time
	// Action may be nothing.
	Action notices.Action
}

// Age says how long ago it happened, in words that seldom change, or is empty.
func (h Headline) Age() string {
	const day = 24 * time.Hour
	switch age := time.Since(h.Time); {
	case h.Time.IsZero():
		return ""
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", age/time.Minute)
	case age < day:
		return spec.Count(int(age/time.Hour), "hour") + " ago"
	default:
		return spec.Count(int(age/day), "day") + " ago"
	}
}

// Lately returns the results, records and winners that anyone may see, with the best news first. A record has the action that race makes.
func (r Reporter) Lately(ctx context.Context, race func(on spec.Options, board round.Board, player int64) notices.Action) ([]Headline, error) {
	lately, err := r.Store.Lately(ctx, maxOfAKind, accounts.SettingPresence, accounts.Offline)
	var lines []Headline
	add := func(feat store.Feat, action notices.Action, format string, args ...any) {
		lines = append(lines, Headline{feat.Name + " " + fmt.Sprintf(format, args...), feat.Player, feat.Time, action})
	}
	for _, w := range lately.Winners {
		add(w.Feat, notices.Action{Label: "open", Tournament: w.Tournament}, "won the tournament %s", w.Tournament)
	}
	for _, record := range lately.Records {
		on := spec.Options{Game: record.Game, Mode: record.Mode, Map: record.Map}
		current := r.CurrentBoard(on)
		if current.Rules != record.Rules {
			continue
		}
		action := race(on, current, record.Player)
		board := BoardName(record.Game, record.Mode, record.Map)
		if record.Daily {
			add(record.Feat, action, "leads %s: %v", board, record.Score)
		} else {
			add(record.Feat, action, "set a record in %s: %v", board, record.Score)
		}
	}
	for _, round := range lately.Rounds {
		switch {
		case round.Cooperative:
			add(round.Feat, notices.Action{}, "scored %d in %s %s", round.Points, round.Game, round.Mode)
		case round.Won:
			add(round.Feat, notices.Action{}, "won a round of %s %s", round.Game, round.Mode)
		default:
			add(round.Feat, notices.Action{}, "played %s %s", round.Game, round.Mode)
		}
	}
	slices.SortStableFunc(lines, func(a, b Headline) int { return b.rank().Compare(a.rank()) })
	return lines, err
}

func (h Headline) rank() time.Time {
	if h.Action.Label == "" {
		return h.Time
	}
	return h.Time.Add(rareFeatLead)
}
