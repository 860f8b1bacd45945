package ticks_test

import (
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/play/ticks"
)

const interval = 40 * time.Millisecond

// phases counts the tickers that are due at each millisecond of the interval.
func phases(start time.Time, tickers []*ticks.Ticker) map[int64]int {
	var mu sync.Mutex
	var all sync.WaitGroup
	counts := map[int64]int{}
	for _, ticker := range tickers {
		all.Go(func() {
			<-ticker.C
			mu.Lock()
			defer mu.Unlock()
			counts[(ticker.Next().Sub(start)%interval).Milliseconds()]++
		})
	}
	all.Wait()
	return counts
}

func TestGroupsFillThenSpreadAndAFreedPlaceIsTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock, start := ticks.Clock{GroupSize: 3}, time.Now()
		var tickers []*ticks.Ticker
		for range 12 {
			tickers = append(tickers, clock.NewTicker(interval))
			<-time.After(7 * time.Millisecond)
		}
		want := map[int64]int{0: 3, 10: 3, 20: 3, 30: 3}
		if got := phases(start, tickers); !maps.Equal(got, want) {
			t.Fatalf("they are due at %v, want %v", got, want)
		}
		for _, ticker := range tickers[2:6] {
			ticker.Stop()
		}
		tickers = append(slices.Delete(tickers, 2, 6), clock.NewTicker(interval), clock.NewTicker(interval))
		want[20] = 1
		if got := phases(start, tickers); !maps.Equal(got, want) {
			t.Fatalf("after four left and two came, they are due at %v, want %v", got, want)
		}
	})
}

func TestATickerDropsMissedTicksAndKeepsItsPhase(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock, start := ticks.Clock{GroupSize: 1}, time.Now()
		ticker := clock.NewTicker(interval)
		want := func(due time.Duration) {
			t.Helper()
			<-ticker.C
			if got := ticker.Next().Sub(start); got != due {
				t.Fatalf("a tick was due at %v, want %v", got, due)
			}
		}
		want(interval)
		<-time.After(3*interval + interval/2)
		want(2 * interval)
		want(5 * interval)
		ticker.Reset(time.Second)
		want(5*interval + time.Second)
		want(5*interval + 2*time.Second)
	})
}

func TestPeriodsChangeTogetherInAGroup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := ticks.Clock{GroupSize: 2}
		early := clock.NewTicker(interval)
		<-time.After(interval / 2)
		late := clock.NewTicker(interval)
		var periods []int64
		for range 6 {
			for _, ticker := range []*ticks.Ticker{early, late} {
				<-ticker.C
				ticker.Next()
				periods = append(periods, ticker.Period(3*interval))
			}
		}
		if want := []int64{0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2}; !slices.Equal(periods, want) {
			t.Errorf("the periods were %v, want %v", periods, want)
		}
	})
}
