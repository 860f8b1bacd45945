package strain_test

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/server/internal/strain"
)

func TestOnlyLastingLatenessOfACrowdCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		visitors := 500
		gauge := strain.Gauge{Visitors: func() int { return visitors }, Log: slog.New(slog.DiscardHandler)}
		run := func(length, late time.Duration, want bool, why string) {
			t.Helper()
			for end := time.Now().Add(length); time.Now().Before(end); <-time.After(10 * time.Millisecond) {
				gauge.Observe(late)
			}
			if gauge.Late() != want {
				t.Fatalf("%s: late is %v", why, !want)
			}
		}
		run(2*time.Second, time.Millisecond, false, "on time")
		run(100*time.Millisecond, time.Second, false, "in a pause")
		run(time.Second, time.Millisecond, false, "after a pause")
		run(2*time.Second, 20*time.Millisecond, true, "late for a whole window")
		run(20*time.Second, 20*time.Millisecond, true, "late for long")
		run(3*time.Second, time.Millisecond, true, "just after")
		<-time.After(3 * time.Second)
		if gauge.Late() {
			t.Fatal("it is still late, though every room has closed")
		}
		visitors = 10
		run(5*time.Second, 20*time.Millisecond, false, "with few visitors")
	})
}
