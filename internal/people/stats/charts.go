package stats

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plot"
	"github.com/hovershell/hovershell/store"
)

// TrendWidth is that of a [Trend]'s rows, with their scale.
const TrendWidth = scaleWidth + lineWidth

const scaleWidth, lineWidth, trendHeight = 6, 29, 5

// A Trend is a chart of a figure over time, in characters.
type Trend struct {
	// Title is such as "rating", and Summary such as "1043 after 12 rounds".
	Title, Summary string
	// Scale and Line are the two parts of each row. Dates goes under them.
	Scale, Line []string
	Dates       string
}

// Trends draws a game's rating and accuracy, where it has any.
func Trends(g store.GameStats, style plot.Style) (trends []Trend) {
	if points := g.RatingHistory; len(points) > 0 {
		rounds, _ := totalOf(points)
		trends = append(trends, trend("rating", fmt.Sprintf("%d after %s", g.Rating, spec.Count(rounds, "round")), "", points, style))
	}
	if points := g.AccuracyHistory; len(points) > 0 {
		rounds, sum := totalOf(points)
		trends = append(trends, trend("accuracy", fmt.Sprintf("%.0f%% over %s", sum/float64(rounds), spec.Count(rounds, "round")), "%", points, style))
	}
	return trends
}

func totalOf(points []store.ChartPoint) (rounds int, sum float64) {
	for _, p := range points {
		rounds, sum = rounds+p.Rounds, sum+p.Value*float64(p.Rounds)
	}
	return rounds, sum
}

func trend(title, summary, unit string, points []store.ChartPoint, style plot.Style) Trend {
	var values []float64
	for _, p := range points {
		values = append(values, p.Value)
	}
	low, high := math.Floor(slices.Min(values)), math.Ceil(slices.Max(values))
	labels := map[int]string{0: fmt.Sprint(high, unit), trendHeight - 1: fmt.Sprint(low, unit)}
	if low == high {
		labels = map[int]string{trendHeight / 2: labels[0]}
	}
	t := Trend{Title: title, Summary: summary, Line: style.Line(values, low, high, lineWidth, trendHeight)}
	for row := range trendHeight {
		t.Scale = append(t.Scale, fmt.Sprintf("%*s |", scaleWidth-2, labels[row]))
	}
	const day = "2 Jan 2006"
	first, last := points[0].Ended.UTC().Format(day), points[len(points)-1].Ended.UTC().Format(day)
	if last == first {
		last = ""
	}
	t.Dates = strings.Repeat(" ", scaleWidth) + fmt.Sprintf("%s%*s", first, lineWidth-len(first), last)
	return t
}

// Weapons returns a game's kills by weapon, and last any whose weapon was not kept. It is empty if none is known.
func Weapons(g store.GameStats) (weapons []store.WeaponKills, most int) {
	unknown := g.Kills
	for _, w := range g.Weapons {
		unknown, most = unknown-w.Kills, max(most, w.Kills)
	}
	if unknown <= 0 || len(g.Weapons) == 0 {
		return g.Weapons, most
	}
	return append(slices.Clone(g.Weapons), store.WeaponKills{Weapon: "unknown", Kills: unknown}), max(most, unknown)
}
