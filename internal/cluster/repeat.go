package cluster

import (
	"context"
	"time"
)

// Repeat does a job now and after each interval, until stop, which waits for it.
func Repeat(interval time.Duration, job func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		job(ctx)
		for pause(ctx, interval) {
			job(ctx)
		}
	}()
	return func() {
		cancel()
		<-done
	}
}
