package tcp

import (
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// tickWait is how long a connection waits for a tick before it does without.
	tickWait = 250 * time.Millisecond
	// maxHeld is far more than the replies of one tick.
	maxHeld = 1 << 10
	// wakeBytes of input wake the process even between ticks.
	wakeBytes = 4 << 10

	// Waking for a packet costs about as much as three reads that find nothing. So
	// each arrival adds that to a connection's traffic and each tick takes one away,
	// and only a busy connection is read by ticks.
	arrivalTraffic = 3
	busyTraffic    = 7
	maxTraffic     = 12
)

// ticks is the part of a directConn that makes it [Ticked].
type ticks struct {
	// mu is never held across a wait.
	mu        sync.Mutex
	gathering bool
	hurried   int
	traffic   int
	overdue   *time.Timer
	// waiting is the buffer of a Read that waits for a count from gathered. A count
	// of zero tells it to read for itself.
	waiting  []byte
	gathered chan int
	fill     func(fd uintptr)

	// muted is under the lock for reading, and held under that for writing.
	muted           bool
	held            []byte
	holding, unsent atomic.Bool
}

func (c *directConn) Gather() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gathering, c.traffic = true, max(0, c.traffic-1)
	if c.waiting == nil {
		return false
	}
	_ = c.raw.Control(c.fill) // it fails only after Close, which ends the wait
	found := c.waiting == nil
	if c.traffic < busyTraffic {
		c.endWait(0)
	}
	return found
}

func (c *directConn) fillWaiting(fd uintptr) {
	if n, again := move(syscall.SYS_READ, fd, c.waiting); !again {
		// Replies that no frame came for are not held a second time.
		c.holding.Store(!c.unsent.Load())
		c.endWait(n)
	}
}

func (c *directConn) endWait(n int) {
	if c.waiting != nil {
		c.waiting = nil
		c.gathered <- n
	}
}

// awaitTick returns how much Gather put in the buffer, or zero to read as usual.
func (c *directConn) awaitTick(buffer []byte) (n int) {
	c.mu.Lock()
	c.traffic = min(c.traffic+arrivalTraffic, maxTraffic) // for what the last Read returned
	waits := c.gathering && c.traffic >= busyTraffic && c.hurried == 0 && len(buffer) > 0
	if waits {
		if c.overdue == nil {
			c.overdue, c.gathered, c.fill = time.AfterFunc(tickWait, c.Resume), make(chan int, 1), c.fillWaiting
		}
		c.overdue.Reset(tickWait)
		c.waiting = buffer
		c.mute(true)
	}
	c.mu.Unlock()
	if waits {
		n = <-c.gathered
	}
	c.mute(n > 0)
	return n
}

// mute stops a few bytes from making the socket readable. Go's poller is woken by
// each packet otherwise, whether or not a goroutine waits for it. A read still
// gets them.
func (c *directConn) mute(muted bool) {
	if muted == c.muted {
		return
	}
	least := 1
	c.muted = muted
	if muted {
		least = wakeBytes
	}
	// It fails only on a closed socket, which the next read reports.
	_ = c.raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVLOWAT, least) })
}

func (c *directConn) Release() { c.holding.Store(false) }

func (c *directConn) Flush() {
	c.Release()
	if c.unsent.Load() {
		c.out.Lock()
		defer c.out.Unlock()
		_ = c.sendHeld() // the next read or write meets the error again
	}
}

func (c *directConn) sendHeld() error {
	held := c.held
	c.held = held[:0]
	if len(held) == 0 {
		return nil
	}
	c.unsent.Store(false) // first, so that no Flush waits behind a write that is stuck
	_, err := c.send(held)
	return err
}

func (c *directConn) Resume() {
	c.mu.Lock()
	c.gathering = false
	c.endWait(0)
	c.mu.Unlock()
	c.Flush()
}

func (c *directConn) Hurry() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hurried++
	c.endWait(0)
	c.Release()
}

func (c *directConn) Relax() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hurried--
}
