package store

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/round"
)

// figuresOf returns a standing's figures, as its entry keeps them.
func figuresOf(r *round.Result, s round.Standing) string {
	figures := map[string]any{}
	for _, figure := range s.Figures {
		if figure.Name != round.Nemesis {
			figures[figure.Name] = figure.Value
		} else if position := slices.IndexFunc(r.Standings, func(other round.Standing) bool { return other.Name == figure.Value }); position >= 0 {
			figures[figure.Name] = position
		}
	}
	encoded, _ := json.Marshal(figures) // plain values
	return string(encoded)
}

// accuracyOf reads the figure of that name, which any game may report as a percentage.
func accuracyOf(s round.Standing) (percent float64, reported bool) {
	for _, figure := range s.Figures {
		if number, isShare := strings.CutSuffix(figure.Value, "%"); isShare && figure.Name == accuracySeries {
			percent, err := strconv.ParseFloat(number, 64)
			return percent, err == nil && percent >= 0 && percent <= 100
		}
	}
	return 0, false
}
