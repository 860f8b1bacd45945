package ticks

import (
	"runtime"
	"time"
)

// LetOthersRun stands in for a wait, since the goroutines of the SSH library do not
// say when they have dealt with a packet. An input that misses the step makes the next.
func LetOthersRun() {
	if runtime.GOMAXPROCS(0) > 1 {
		time.Sleep(time.Millisecond / 2)
	}
	// On one core this waits for all who can run, and costs no second waking. Now
	// and then the scheduler lets a goroutine that yields jump the queue.
	runtime.Gosched()
	runtime.Gosched()
}
