// Package plot draws small charts in characters. It knows nothing of colours or terminals.
package plot

import (
	"math"
	"strings"
)

// A Style has the characters for a cell whose halves are empty, the lower, the upper and both, and for a bar.
type Style struct {
	halves [4]string
	bar    string
}

// The styles. Every terminal font with any blocks has these.
var (
	Blocks = Style{[4]string{" ", "▄", "▀", "█"}, "█"}
	ASCII  = Style{[4]string{" ", ".", "'", ":"}, "#"}
)

// Line draws values from left to right in rows of a width, with high at the top and low at the bottom.
func (s Style) Line(values []float64, low, high float64, width, height int) []string {
	cells, last := make([]int, width*height), -1
	for x := 0; x < width && len(values) > 0; x++ {
		share := 0.5
		if high > low {
			share = min(max((valueAt(values, x, width)-low)/(high-low), 0), 1)
		}
		level := int(math.Round(share * float64(2*height-1)))
		// A steep stretch is filled in, so that the line has no gaps.
		from, to := level, level
		if last >= 0 {
			from, to = min(level, last+1), max(level, last-1)
		}
		for y := from; y <= to; y++ {
			cells[(height-1-y/2)*width+x] |= 1 << (y % 2)
		}
		last = level
	}
	rows := make([]string, height)
	for i, cell := range cells {
		rows[i/width] += s.halves[cell]
	}
	return rows
}

// valueAt is the mean of the values in a column, or lies between two if there are fewer than columns.
func valueAt(values []float64, x, width int) float64 {
	if len(values) >= width {
		sum, in := 0.0, values[x*len(values)/width:(x+1)*len(values)/width]
		for _, value := range in {
			sum += value
		}
		return sum / float64(len(in))
	}
	whole, part := math.Modf(float64(x*(len(values)-1)) / float64(width-1))
	before, after := values[int(whole)], values[min(int(whole)+1, len(values)-1)]
	return before + part*(after-before)
}

// Bar draws a count as its share of a width. Any count above zero shows.
func (s Style) Bar(count, most, width int) string {
	if count <= 0 {
		return ""
	}
	return strings.Repeat(s.bar, max(count*width/max(most, count), 1))
}
