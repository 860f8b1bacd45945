package engines

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

// A watched player is seen as a spectator sees them, and not as their own page does.
type watched struct {
	t          *testing.T
	server     *host.Host
	room, name string
}

// A sighting is what one state has of a player.
type sighting struct {
	score       *protocol.Score
	tank, shell *protocol.Entity // nil if there is none
}

func (w watched) until(p *browser.Tab, what string, done func(sighting) bool) (seen sighting) {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), 90*time.Second)
	defer cancel()
	check := func(err error) {
		w.t.Helper()
		if err != nil {
			w.t.Fatalf("waiting for %s: %v; last seen: %v; the page shows:\n%s", what, err, seen, browser.Eval[string](p, "document.body.innerText"))
		}
	}
	c, err := client.Dial(ctx, w.server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	check(err)
	defer c.Close()
	_, err = c.Join(ctx, &protocol.Join{Room: w.room, Watch: true})
	check(err)
	for seen.score == nil || !done(seen) {
		state, err := client.Await[*protocol.State](ctx, c)
		check(err)
		seen.score = find(state.Scores, func(s *protocol.Score) bool { return s.Name == w.name })
		seen.tank = find(state.Entities, func(e *protocol.Entity) bool { return e.Kind == "tank" && e.Seat == seen.score.GetSeat() })
		seen.shell = find(state.Entities, func(e *protocol.Entity) bool { return e.Kind == "shell" && e.Seat == seen.score.GetSeat() })
	}
	return seen
}

func find[T any](all []*T, match func(*T) bool) *T {
	if index := slices.IndexFunc(all, match); index >= 0 {
		return all[index]
	}
	return nil
}

func (w watched) tankID(p *browser.Tab) uint32 {
	w.t.Helper()
	return w.until(p, "a tank", func(s sighting) bool { return s.tank != nil }).tank.Id
}

// driveAndFire holds keys until the server has acted on them. The hull turns
// to its course even against a wall, and a full turn is 4096.
func (w watched) driveAndFire(p *browser.Tab) {
	w.t.Helper()
	p.KeyDown("Space")
	for key, heading := range map[string]int32{"KeyA": 2048, "KeyS": 1024} {
		p.KeyDown(key)
		w.until(p, "a shell, and the course of "+key, func(s sighting) bool {
			off := (s.tank.GetHeading()+4096)%4096 - heading
			return s.shell != nil && max(off, -off) < 64
		})
		p.KeyUp(key)
	}
	p.KeyUp("Space")
}
