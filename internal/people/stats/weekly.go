package stats

import (
	"context"
	"fmt"
	"strings"
	"time"
)

const (
	week = 7 * 24 * time.Hour
	// summaryCheck is how often the clock is read, and a summary that failed is tried again.
	summaryCheck = 10 * time.Minute
)

// summaryLines are queries for the values of a sentence each. One that has no row is left out.
// Only public rounds name a player.
var summaryLines = []struct{ sentence, sql string }{
	{"Players: %s, of whom %s new.", `
		SELECT count(*), sum(joined >= :first) FROM accounts
		WHERE name IN (SELECT name FROM account_days WHERE day BETWEEN :first AND :last) HAVING count(*) > 0`},
	{"Visits: %s, of which %s met another person.", `
		SELECT sum(visits), sum(met) FROM visits_by_day WHERE day BETWEEN :first AND :last HAVING sum(visits) > 0`},
	{"Rounds: %s, most of all in %s %s.", `
		SELECT sum(sum(rounds)) OVER (), game, mode FROM rounds_by_day WHERE day BETWEEN :first AND :last
		GROUP BY game, mode ORDER BY sum(rounds) DESC, game, mode LIMIT 1`},
	{"Top weapon: %s (%s).", `
		SELECT weapon, sum(kills) AS total FROM weapons_by_day WHERE day BETWEEN :first AND :last AND weapon IS NOT NULL
		GROUP BY game, weapon ORDER BY total DESC, weapon LIMIT 1`},
	{"Most wins: %s (%s).", `
		SELECT name, count(*) AS wins FROM match_results
		WHERE date(ended) BETWEEN :first AND :last AND public AND won AND NOT bot AND name IS NOT NULL
			AND name NOT IN (SELECT name FROM active_bans WHERE name IS NOT NULL UNION SELECT name FROM active_mutes WHERE name IS NOT NULL)
			AND name NOT IN (SELECT name FROM accounts WHERE appears_offline)
		GROUP BY name ORDER BY wins DESC, name LIMIT 1`},
}

// weeklySummary is empty for a week in which nothing happened.
func (r Reporter) weeklySummary(ctx context.Context, monday time.Time) (string, error) {
	dates := datesIn(monday, monday.AddDate(0, 0, 6))
	var text strings.Builder
	for _, line := range summaryLines {
		table, err := r.Query(ctx, dates.Replace(line.sql))
		if err != nil {
			return "", err
		}
		for _, row := range table.Rows {
			values := make([]any, len(row))
			for i, value := range row {
				values[i] = value
			}
			fmt.Fprintf(&text, " "+line.sentence, values...)
		}
	}
	if text.Len() == 0 {
		return "", nil
	}
	return "The week from " + monday.Format("2 January") + "." + text.String(), nil
}

// A SummaryLog keeps the last week that was posted, so that no restart posts it again.
type SummaryLog interface {
	LastSummary(context.Context) (time.Time, error)
	SetLastSummary(context.Context, time.Time) error
}

// PostSummaries posts a summary of each UTC week once it has ended, until ctx does. It starts with the last
// one. An error from post means that the summary has not arrived, and is to be tried again.
func (r Reporter) PostSummaries(ctx context.Context, log SummaryLog, post func(text string) error) {
	var posted time.Time // which the log lacks while the database takes no writes
	postOnce := func(monday time.Time) error {
		last, err := log.LastSummary(ctx)
		if err != nil || !monday.After(last) {
			return err
		}
		if monday.After(posted) {
			text, err := r.weeklySummary(ctx, monday)
			if err != nil || text == "" {
				return err
			}
			if err := post(text); err != nil {
				return err
			}
			posted = monday
		}
		return log.SetLastSummary(ctx, monday)
	}
	for {
		// The zero time is a Monday.
		if err := postOnce(time.Now().UTC().Truncate(week).Add(-week)); err != nil && ctx.Err() == nil {
			r.Log.Warn("the weekly summary will be tried again", "error", err)
		}
		select {
		case <-time.After(summaryCheck):
		case <-ctx.Done():
			return
		}
	}
}
