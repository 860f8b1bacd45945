package bench

import "testing"

func TestEachFigureHasItsOwnMedian(t *testing.T) {
	run := func(cpu, key, ratio float64) Report {
		return Report{Clients: 8, Server: Figures{CPUPercent: cpu, KeyP99: key}, Floor: Figures{MemoryMB: 2 * cpu}, CPURatio: ratio}
	}
	got := medians([]Report{run(20, 900, 0.5), run(90, 35, 0.7), run(10, 34, 0.6)})
	if want := run(20, 35, 0.6); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
