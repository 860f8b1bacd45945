package cluster

import (
	"context"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/test/host"
)

// A rover is an account that keeps taking a seat in another room through another edge, and never gives one up.
type rover struct {
	*player
	seats []*connection // guarded by the player's lock
}

func (w *witness) rove(name string, rooms []string, edges []*host.Node) *rover {
	r := &rover{player: w.newPlayer(name)}
	w.background(func(ctx context.Context) {
		var playing sync.WaitGroup
		defer playing.Wait()
		for turn := 0; pause(ctx, 2*time.Second) && !w.resting.Load(); turn++ {
			c, err := r.connect(ctx, edges[turn%len(edges)], tanks(rooms[turn%len(rooms)], shortSeconds))
			if err != nil {
				continue // a refusal is always safe
			}
			r.mu.Lock()
			if len(r.seats) > 0 {
				last := r.seats[len(r.seats)-1]
				last.replacedAt = new(last.sent)
			}
			r.seats = append(r.seats, c)
			r.mu.Unlock()
			playing.Go(func() { c.play(ctx) })
		}
	})
	return r
}

// wantNeverSatTwice checks that no seat went on obeying the account after it had another,
// for longer than a node may take to learn that it is cut off.
func (r *rover) wantNeverSatTwice() {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	late := 0
	for i, c := range r.seats {
		late = max(late, c.lateTicks)
		if c.lateTicks > mostTicksPlayedAgain {
			r.t.Errorf("seat %d of %s, in %s, obeyed it for %d ticks after it had the next", i+1, r.name, c.room, c.lateTicks)
		}
	}
	if len(r.seats) < 10 {
		r.t.Errorf("%s got only %d seats", r.name, len(r.seats))
	}
	r.t.Logf("%s took %d seats, and one that it had left obeyed it for %d ticks at most", r.name, len(r.seats), late)
}
