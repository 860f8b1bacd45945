package tui

import (
	"time"
)

// restPerCell is the pause after a resize, which costs a drawing of every cell. So the
// largest window is drawn again twice a second at most, and a usual one at once.
const restPerCell = 10 * time.Microsecond

// follow passes on resizes, and the end of the context.
func (s *session) follow(resizes <-chan Size) {
	var rested <-chan time.Time
	for listening := resizes; ; {
		select {
		case size, open := <-listening:
			listening = nil
			if !open {
				continue
			}
			s.mu.Lock()
			s.size, s.resized, s.env.Height = size, true, size.Height
			s.changed()
			s.mu.Unlock()
			rested = time.After(time.Duration(size.Width*size.Height) * restPerCell)
		case <-rested:
			listening = resizes
		case <-s.env.Ctx.Done():
			s.mu.Lock()
			s.poll() // a reason may be waiting
			s.end("", 0)
			s.mu.Unlock()
			return
		}
	}
}
