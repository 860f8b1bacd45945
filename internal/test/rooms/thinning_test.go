package rooms_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestALateServerThinsSpectatorsFramesAndNotPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var late atomic.Bool
		w := &world{t: t, hub: hub.New(engine.New(engine.Config{Games: testGames()}))}
		w.hub.Late = late.Load
		w.hubs = []*hub.Hub{w.hub}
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

type slowMatch struct{ sim.Match }

func (m slowMatch) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	<-time.After(3 * tick)
	return m.Match.Step(inputs)
}

func TestAnEdgeHearsHowLateAnotherNodesRoomRuns(t *testing.T) {
	slow := tanks.Game()
	slow.New = func(settings sim.Settings) sim.Match { return slowMatch{tanks.Game().New(settings)} }
	for name, game := range map[string]sim.Game{"on time": tanks.Game(), "late": slow} {
		inClusterWith(t, []sim.Game{game}, func(c *fleet) {
			var latest atomic.Int64
			latest.Store(-1)
			c.start("rooms", roomsOnly)
			edge := c.start("edge", edgeOnly, func(config *rooms.Config) {
				config.OnRemoteTick = func(late time.Duration) { latest.Store(int64(late)) }
			})
			c.arrive(edge, "ada").join(room.Request{Room: "den"})
			c.advance(20 * time.Second)
			if late := time.Duration(latest.Load()); name == "late" && late < tick || name == "on time" && late != 0 {
				t.Errorf("a room that is %s was %v late", name, late)
			}
		})
	}
}
