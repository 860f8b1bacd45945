// Package retry has the ways in which a node waits for NATS and for other nodes.
package retry

import (
	"context"
	"time"
)

const (
	// AttemptTime bounds one request to NATS or to another node.
	AttemptTime = time.Second
	// Pause is the time between two attempts.
	Pause     = 50 * time.Millisecond
	pollEvery = 10 * time.Millisecond
)

// Sleep reports whether some time passed before ctx ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Every calls do with pauses between, until ctx ends.
func Every(ctx context.Context, pause time.Duration, do func()) {
	for Sleep(ctx, pause) {
		do()
	}
}

// Repeat does a job in the background, now and after each pause, until stop, which waits for it.
func Repeat(pause time.Duration, job func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		job(ctx)
		Every(ctx, pause, func() { job(ctx) })
	}()
	return func() {
		cancel()
		<-done
	}
}

// Until reports whether something came true before ctx ended.
func Until(ctx context.Context, done func() bool) bool {
	for !done() {
		if !Sleep(ctx, pollEvery) {
			return false
		}
	}
	return true
}

// Do tries until it succeeds or ctx ends, and returns the last error.
func Do(ctx context.Context, try func(context.Context) error) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, AttemptTime)
		err := try(attempt)
		cancel()
		if err == nil || !Sleep(ctx, Pause) {
			return err
		}
	}
}

// Signal wakes a goroutine that waits on a channel with a buffer of one, and never blocks.
func Signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
