package room

import "context"

// Drain stops new rounds and new joins. It returns when every round that has
// people in it has ended, or ctx has.
func (h *Hub) Drain(ctx context.Context) {
	h.mu.Lock()
	if h.drained == nil {
		h.drained = make(chan struct{})
	}
	drained := h.drained
	h.checkDrained()
	h.mu.Unlock()
	select {
	case <-drained:
	case <-ctx.Done():
	}
}

func (h *Hub) checkDrained() {
	if h.drained == nil {
		return
	}
	for _, r := range h.rooms {
		if r.phase == Playing && r.people() > 0 {
			return
		}
	}
	select {
	case <-h.drained:
	default:
		close(h.drained)
	}
}

// Close reports the rounds in play as cut short, sends every member a [Closed]
// event with the code "shutdown" and the farewell, and waits for the rooms to stop.
func (h *Hub) Close(farewell string) {
	h.mu.Lock()
	h.farewell = farewell
	for m := range h.members {
		m.push(Event{Kind: Closed, Code: "shutdown", Text: farewell})
		m.closed = true
	}
	for _, r := range h.rooms {
		r.close("", "")
	}
	clear(h.members)
	h.mu.Unlock()
	h.running.Wait()
}
