package room

// thinning is how many ticks there are to a spectator's frame, on a server past its limit.
const thinning = 3

// sparesWatchers reports whether spectators sleep through a frame. They are still given
// it, since only the newest may be polled. A match that waits has no next frame to count on.
func (h *Hub) sparesWatchers(frame *Frame) bool {
	return frame.Tick%thinning != 0 && frame.StillSince == 0 && h.config.Late != nil && h.config.Late()
}
