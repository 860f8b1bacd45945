package bridge

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/protocol"
)

// BenchmarkNarrowLink reports on the 20 s that follow a minute on 32 kbit/s.
func BenchmarkNarrowLink(b *testing.B) {
	measure(b, slowlink.Shape{RoundTrip: 40 * time.Millisecond, BitsPerSecond: 32_000}, time.Minute)
}

// BenchmarkLongLink reports on the first 20 s with 300 ms of round trip.
func BenchmarkLongLink(b *testing.B) {
	measure(b, slowlink.Shape{RoundTrip: 300 * time.Millisecond}, 0)
}

// measure compares a player behind a link with seven in the same fight who are not.
func measure(b *testing.B, shape slowlink.Shape, settle time.Duration) {
	for name, options := range map[string]client.Options{
		"deltas": {Encoding: protocol.Protobuf, Deltas: true}, "protobuf": {Encoding: protocol.Protobuf}, "plain": {},
	} {
		b.Run(name, func(b *testing.B) {
			server := host.Start(b)
			var firstSeen sync.Map
			for i := range 7 {
				c, _ := join(b, server.HTTP, protocol.Protobuf, fmt.Sprint("player", i), "")
				fight(b, c, uint64(i), func(state *protocol.State) { firstSeen.LoadOrStore(state.Tick, time.Now()) })
			}
			slow, _ := joinWith(b, slowlink.Start(b, server.HTTP, shape).Addr(), options, "slow", "")
			watch(b, slow, &firstSeen, settle)
			var got sample
			for b.Loop() {
				got = watch(b, slow, &firstSeen, 20*time.Second)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(got.states)/20, "states/s")
			b.ReportMetric(100*float64(got.states)/float64(got.ticks), "%-of-ticks")
			b.ReportMetric(float64(got.worstArrival.Milliseconds()), "max-ms-behind-on-arrival")
			b.ReportMetric(float64(got.worstShown.Milliseconds()), "max-ms-behind-when-replaced")
		})
	}
}

type sample struct {
	states, ticks            uint32
	worstArrival, worstShown time.Duration
}

func watch(b *testing.B, c *client.Client, firstSeen *sync.Map, length time.Duration) (got sample) {
	age := func(tick uint32) time.Duration {
		seen, _ := firstSeen.LoadOrStore(tick, time.Now())
		return time.Since(seen.(time.Time))
	}
	var shown uint32
	for end := time.Now().Add(length); time.Now().Before(end); {
		state, err := client.Await[*protocol.State](b.Context(), c)
		if err != nil {
			b.Fatal(err)
		}
		if shown != 0 {
			got.states++
			got.ticks += state.Tick - shown
			got.worstArrival = max(got.worstArrival, age(state.Tick))
			got.worstShown = max(got.worstShown, age(shown))
		}
		shown = state.Tick
	}
	return got
}
