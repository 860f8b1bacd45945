package room

import "context"

// Drain stops new rounds and new joins. It returns when every round that has
// people in it has ended, or ctx has. In a cluster rounds go on, and it waits only for
// those that this node's members are playing.
func (h *Hub) Drain(ctx context.Context) {
	if h.edge != nil {
		h.edge.drain(ctx)
		return
	}
	h.mu.Lock()
	h.draining.Store(true)
	h.checkDrained()
	h.mu.Unlock()
	select {
	case <-h.drained:
	case <-ctx.Done():
	}
}

func (h *Hub) checkDrained() {
	if !h.draining.Load() {
		return
	}
	for _, r := range h.rooms {
		if info := r.describe(); info.Phase == Playing && info.Players > 0 {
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
// event with the code "shutdown" and the farewell, and waits for the rooms to stop. In a
// cluster it is [Hub.Suspend].
func (h *Hub) Close(farewell string) {
	if h.edge != nil {
		h.edge.close(farewell)
		return
	}
	h.mu.Lock()
	h.closeAll(farewell)
	h.mu.Unlock()
	h.running.Wait()
}

func (h *Hub) closeAll(farewell string) {
	h.farewell = farewell
	for _, who := range h.people {
		for _, m := range who.members {
			m.end(Event{Code: "shutdown", Text: farewell})
		}
	}
	for _, r := range h.rooms {
		r.close("", "")
	}
	h.checkDrained()
}
