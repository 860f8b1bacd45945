package maptest

import "math"

// An estimate is a ratio of two sums over independent rounds, with its standard error.
type estimate struct{ value, stderr float64 }

// A sample is one round's part in those sums.
type sample struct{ part, whole float64 }

// ratio is NaN if the wholes add up to nothing.
func ratio(samples []sample) estimate {
	var part, whole, squares float64
	for _, s := range samples {
		part, whole = part+s.part, whole+s.whole
	}
	value := part / whole
	for _, s := range samples {
		off := s.part - value*s.whole
		squares += off * off
	}
	return estimate{value, math.Sqrt(squares) / whole}
}

// margin is half the width of an interval, such that so many of them all hold with a chance of 95%.
func (e estimate) margin(intervals int) float64 {
	return e.stderr * math.Sqrt2 * math.Erfinv(1-0.05/float64(intervals))
}

// lean is 1 or -1 if the value is above or below par by more than both chance and the tolerance explain.
func (e estimate) lean(par, tolerance float64, intervals int) int {
	switch least := max(e.margin(intervals), tolerance); {
	case e.value-par > least:
		return 1
	case par-e.value > least:
		return -1
	}
	return 0
}
