package room_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/hovershell/hovershell/room"
)

func TestALateServerThinsSpectatorsFramesAndNotPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var late atomic.Bool
		w := &world{t: t, hub: room.NewHub(room.Config{Games: testGames(), Late: late.Load})}
		w.hubs = []*room.Hub{w.hub}
		defer w.hub.Close("bye")
		clients := [...]*client{w.join("ada", room.Request{Room: "den"}), w.join("bob", room.Request{Room: "den", Watch: true})}
		wakes := func(ticks int) (count [len(clients)]int) {
			for range ticks {
				w.advance(tick)
				want(w, "the tick that a spectator polls", clients[1].frame().Tick, clients[0].frame().Tick)
				for i, c := range clients {
					select {
					case <-c.Wake():
						count[i]++
					default:
					}
				}
			}
			return count
		}
		want(w, "wakes on time", wakes(12), [...]int{12, 12})
		late.Store(true)
		want(w, "wakes when late", wakes(12), [...]int{12, 4})
	})
}
