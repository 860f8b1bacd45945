package room

import (
	"runtime"
	"time"
)

// BeforeStep has the member's room call read just before each step in which they have
// a seat, so that a front end can leave input in its socket until it matters. Read
// reports whether it found any, and must not block. Nil ends the calls.
func (m *Member) BeforeStep(read func() bool) {
	if read == nil {
		m.read.Store(nil)
	} else {
		m.read.Store(&read)
	}
}

// gather has the front ends read, and gives what they read time to become inputs.
func (r *room) gather() {
	// A timer's goroutine goes to the head of the queue. Without this, ticks would be
	// on time while the frames that they make wait unsent, and no overload would show.
	runtime.Gosched()
	var reads [len(r.players)]*func() bool
	r.mu.Lock()
	for p := range r.everyone {
		if p.member != nil {
			reads[p.seat] = p.member.reader()
		}
	}
	r.mu.Unlock()
	if readAll(reads[:]) {
		letOthersRun()
	}
}

// readAll calls each that is not nil, and reports whether any found input.
func readAll(reads []*func() bool) (found bool) {
	for _, read := range reads {
		found = read != nil && (*read)() || found
	}
	return found
}

// letOthersRun stands in for a wait, since the goroutines of the SSH library do not
// say when they have dealt with a packet. An input that misses the step makes the next.
func letOthersRun() {
	if runtime.GOMAXPROCS(0) > 1 {
		time.Sleep(time.Millisecond / 2)
	}
	// On one core this waits for all who can run, and costs no second waking. Now
	// and then the scheduler lets a goroutine that yields jump the queue.
	runtime.Gosched()
	runtime.Gosched()
}
