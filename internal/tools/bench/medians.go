package bench

import (
	"cmp"
	"reflect"
	"slices"
)

// medians returns the median of each figure by itself. So the ratio is that of one
// run, whose server and floor met the machine in the same state.
func medians(runs []Report) Report {
	return Report{
		Clients:  median(runs, func(r Report) int { return r.Clients }),
		Refused:  median(runs, func(r Report) int { return r.Refused }),
		CPURatio: median(runs, func(r Report) float64 { return r.CPURatio }),
		Server:   medianFigures(runs, func(r Report) Figures { return r.Server }),
		Floor:    medianFigures(runs, func(r Report) Figures { return r.Floor }),
	}
}

func medianFigures(runs []Report, of func(Report) Figures) (figures Figures) {
	fields := reflect.ValueOf(&figures).Elem()
	for i := range fields.NumField() {
		fields.Field(i).SetFloat(median(runs, func(r Report) float64 { return reflect.ValueOf(of(r)).Field(i).Float() }))
	}
	return figures
}

// median takes the higher of two in the middle.
func median[T cmp.Ordered](runs []Report, of func(Report) T) T {
	var values []T
	for _, run := range runs {
		values = append(values, of(run))
	}
	slices.Sort(values)
	return values[len(values)/2]
}
