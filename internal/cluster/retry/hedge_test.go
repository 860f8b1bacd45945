package retry

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestHedgeTakesTheFirstAnswerAndEndsTheOtherAttempts(t *testing.T) {
	for name, c := range map[string]struct {
		delays []time.Duration // of each attempt; the last repeats
		want   time.Duration
	}{
		"two are never answered": {[]time.Duration{time.Hour, time.Hour, 0}, 2 * hedgeAfter},
		"the link is slow":       {[]time.Duration{2 * time.Second}, 2 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var made, running atomic.Int32
				began := time.Now()
				winner, err := Hedge(t.Context(), func(ctx context.Context) (context.Context, error) {
					running.Add(1)
					defer running.Add(-1)
					Sleep(ctx, c.delays[min(int(made.Add(1)), len(c.delays))-1])
					return ctx, nil
				})
				synctest.Wait()
				if took := time.Since(began); err != nil || took != c.want || winner.Err() != nil || running.Load() != 0 {
					t.Errorf("after %v: %v, with %d attempts still running", took, err, running.Load())
				}
			})
		})
	}
}

func TestHedgeEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := Hedge(ctx, func(ctx context.Context) (int, error) {
			<-ctx.Done()
			return 0, ctx.Err()
		})
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Error(err)
		}
	})
}
