package edge

import (
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/ticks"
	"github.com/hovershell/hovershell/sim"
)

const (
	// batchMargin allows for frames that come unevenly, and for an input's way through NATS.
	batchMargin = 3 * time.Millisecond
	// Rooms that step within batchSpread of each other share a batch.
	batchSpread = 4 * time.Millisecond
	// With busyRooms in a batch, an input that comes just after it waits for the next,
	// though it might still make the step. Sending each alone would double what NATS costs.
	busyRooms = 4
)

// An inputBatch reads the connections of rooms on other nodes just before those step. Their inputs leave together.
type inputBatch struct {
	first, due time.Time
	timer      *time.Timer

	mu      sync.Mutex
	begun   bool
	mirrors []*mirror
}

// batchInputsAfter judges a room's next step from the frame that has just come.
// Front ends that it leaves out read at once.
func (v *mirror) batchInputsAfter(frame *room.Frame) {
	e, tick := v.edge, time.Second/time.Duration(frame.Room.Game.TickRate)
	var wait time.Duration
	if delay, known := e.delays.Load(v.hostID()); known && frame.StillSince == 0 {
		wait = tick - delay.(time.Duration) - frame.Room.TickLate - batchMargin
	}
	if wait < tick/2 {
		v.stopHolding()
		return
	}
	v.holding.Store(true)
	if due := time.Now().Add(wait); !e.batch.add(v, due) {
		b := &inputBatch{first: due, due: due, mirrors: []*mirror{v}}
		e.batch, b.timer = b, time.AfterFunc(wait, func() { b.run(e) })
	}
}

func (v *mirror) stopHolding() {
	if v.holding.Swap(false) {
		v.edge.releaseInputs()
	}
}

// add reports whether the batch, which may be nil, can serve a room too.
func (b *inputBatch) add(v *mirror, due time.Time) bool {
	if b == nil || due.Sub(b.first).Abs() > batchSpread {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.begun {
		return false
	}
	b.mirrors = append(b.mirrors, v)
	if due.Before(b.due) && b.timer.Stop() {
		b.due = due
		b.timer.Reset(time.Until(due))
	}
	return true
}

func (b *inputBatch) run(e *Edge) {
	b.mu.Lock()
	b.begun = true
	b.mu.Unlock()
	found := false
	for _, v := range b.mirrors {
		found = v.readInputs() || found
	}
	if found {
		ticks.LetOthersRun()
	}
	if len(b.mirrors) < busyRooms {
		for _, v := range b.mirrors {
			v.holding.Store(false)
		}
	}
	e.releaseInputs()
}

// readInputs has the players' connections read, and reports whether any found input.
func (v *mirror) readInputs() (found bool) {
	var clients sim.BySeat[room.Client]
	v.mu.Lock()
	for _, l := range v.links {
		l.mu.Lock()
		clients[l.seat] = l.client
		l.mu.Unlock()
	}
	v.mu.Unlock()
	for _, client := range clients[1:] {
		found = client != nil && client.ReadInput() || found
	}
	return found
}
