package stats

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
	"github.com/hovershell/hovershell/store/query"
)

const (
	defaultChartDays = 28
	maxChartDays     = 366
)

// Query runs an admin's SQL on the views. With no text it lists them.
func (r Reporter) Query(ctx context.Context, text string) (query.Table, error) {
	table, err := r.Store.Query(ctx, text)
	if refusal.Code(err) != "" {
		return table, err
	}
	return table, store.Refusal(r.Log, err)
}

// A HostChart is a query for the admin page, with its answer.
type HostChart struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Note defines the chart's terms.
	Note string `json:"note"`
	SQL  string `json:"sql"`
	query.Table
}

// HostCharts returns the charts of the last days, today included. Zero days stand for four weeks.
func (r Reporter) HostCharts(ctx context.Context, days int) ([]HostChart, error) {
	if days < 0 || days > maxChartDays {
		return nil, refusal.New("bad_option", "A chart covers 1 to %d days.", maxChartDays)
	}
	today := time.Now().UTC()
	dates := datesIn(today.AddDate(0, 0, 1-cmp.Or(days, defaultChartDays)), today)
	charts := make([]HostChart, len(hostCharts))
	for i, chart := range hostCharts {
		var err error
		chart.SQL = dates.Replace(chart.SQL)
		if chart.Table, err = r.Query(ctx, chart.SQL); err != nil {
			return nil, err
		}
		charts[i] = chart
	}
	return charts, nil
}

// datesIn fills in :first, :last and :now, so that a query can be copied as it is.
func datesIn(first, last time.Time) *strings.Replacer {
	const quoted = "'" + time.DateOnly + "'"
	return strings.NewReplacer(":first", first.Format(quoted), ":last", last.Format(quoted), ":now", time.Now().UTC().Format("'"+time.DateTime+"'"))
}

// eachDay sums columns of visits_by_day, and has a row also for a day with no visits.
// The sums are NULL before the first day that was counted and is still kept.
func eachDay(sums string) string {
	return `WITH RECURSIVE days (day) AS (
  SELECT :first UNION ALL
  SELECT date(day, '+1 day') FROM days WHERE day < :last),
counted AS (
  SELECT day, iif(day >= (SELECT min(day) FROM visits_by_day), 0, NULL) AS if_empty
  FROM days)
SELECT day,
  ` + sums + `
FROM counted LEFT JOIN visits_by_day USING (day)
GROUP BY day ORDER BY day`
}

var hostCharts = []HostChart{
	{
		Name: "players_by_day", Title: "Players by day",
		Note: "Each account counts once a day, and is new on the day it was made. Guests are visits that ended with no account.",
		SQL: eachDay(`ifnull(sum(players), if_empty) AS players,
  ifnull(sum(new_players), if_empty) AS new_players,
  ifnull(sum(guests), if_empty) AS guests`),
	},
	{
		Name: "players_by_hour", Title: "Players by hour of the week",
		Note: "The accounts that came or played in each hour, and the guests that came, added up over the period.",
		SQL: `SELECT weekday, hour, sum(players + guests) AS players
FROM visits_by_hour WHERE day >= :first
GROUP BY weekday, hour HAVING sum(players + guests) > 0
ORDER BY weekday, hour`,
	},
	{
		Name: "visits_by_day", Title: "New and returning visits",
		Note: "A visit goes on if its visitor connects again within half an hour. It is returning if it began with an account.",
		SQL: eachDay(`ifnull(sum(new_visits), if_empty) AS new,
  ifnull(sum(returning_visits), if_empty) AS "returning"`),
	},
	{
		Name: "came_back", Title: "How many come back",
		Note: "Of the people who made an account in each week, those who played a round 12 hours or more later. Younger accounts are too new to tell.",
		SQL: `SELECT date(joined, '-6 days', 'weekday 1') AS week,
  count(*) AS joined, sum(came_back) AS came_back,
  sum(NOT came_back AND joined > datetime(:now, '-12 hours')) AS too_new
FROM accounts WHERE joined >= :first AND NOT bot
  -- Rounds that have been pruned cannot show who came back.
  AND joined >= (SELECT min(day) FROM (
    SELECT day FROM visits_by_day UNION ALL SELECT day FROM rounds_by_day))
GROUP BY week ORDER BY week`,
	},
	{
		Name: "met", Title: "Visits that met another person",
		Note: "A visit was not alone if another person was online, and met one who had a seat in its room.",
		SQL: eachDay(`ifnull(sum(visits), if_empty) AS visits,
  ifnull(sum(not_alone), if_empty) AS not_alone,
  ifnull(sum(met), if_empty) AS met`),
	},
	{
		Name: "modes", Title: "Modes",
		Note: "The rounds of each mode, the share of people who left them early, and the share of won rounds in which only bots won.",
		SQL: `SELECT game, mode, sum(rounds) AS rounds,
  sum(seconds) / sum(rounds) AS average_seconds,
  round(100.0 * sum(left_early) / sum(people)) AS left_early_percent,
  round(100.0 * sum(bot_wins) / sum(bot_wins + people_wins)) AS bot_wins_percent
FROM rounds_by_day WHERE day >= :first
GROUP BY game, mode ORDER BY rounds DESC, game, mode`,
	},
	{
		Name: "maps", Title: "Maps",
		Note: "The rounds on each map, and which side won those between teams.",
		SQL: `SELECT game, map, sum(rounds) AS rounds,
  sum(seconds) / sum(rounds) AS average_seconds,
  sum(blue_wins) AS blue_wins, sum(red_wins) AS red_wins
FROM rounds_by_day WHERE day >= :first
GROUP BY game, map ORDER BY rounds DESC, game, map`,
	},
	{
		Name: "weapons", Title: "Weapons",
		Note: "The kills with each weapon, those that came off a wall, and those that people made.",
		SQL: `SELECT game, weapon, sum(kills) AS kills,
  sum(bounced) AS bounced, sum(by_people) AS by_people
FROM weapons_by_day WHERE day >= :first AND weapon IS NOT NULL
GROUP BY game, weapon ORDER BY kills DESC, game, weapon`,
	},
}
