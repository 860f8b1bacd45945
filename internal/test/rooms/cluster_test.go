package rooms_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

var (
	edgeOnly  = cluster.Peer{Edge: true}
	roomsOnly = cluster.Peer{Rooms: true}
	bothRoles = cluster.Peer{Edge: true, Rooms: true}
	forTwo    = room.Request{Room: "r", Options: spec.Options{Bots: room.NoBots, Seats: 2}}
)

func TestAnotherNodeShowsTheSameFrames(t *testing.T) {
	for _, game := range []sim.Game{tanks.Game(), snakes.Game()} {
		inClusterWith(t, []sim.Game{game}, func(c *fleet) {
			near, far := c.start("near", bothRoles), c.start("far", edgeOnly)
			ada := c.arrive(near, "ada").join(room.Request{Room: "r", Options: spec.Options{RoundTime: 8 * time.Second}})
			eve := c.arrive(far, "eve").join(room.Request{Room: "r", Watch: true})
			phases := map[room.Phase]bool{}
			for i := range 140 {
				ada.Input(sim.Input{Move: sim.Direction{X: int16(i%3 - 1), Y: int16(i%5 - 2)}, Buttons: sim.Fire})
				c.advance(tick)
				a, b := ada.frame(), eve.frame()
				want(c.world, "the scene", fmt.Sprint(b.Scene), fmt.Sprint(a.Scene))
				b.Room.Game, b.Players[1].Latency = a.Room.Game, a.Players[1].Latency
				want(c.world, "the room", b.Room, a.Room)
				want(c.world, "the players", b.Players, a.Players)
				want(c.world, "the clocks", fmt.Sprint(b.Tick, b.Round, b.TicksLeft, b.Next), fmt.Sprint(a.Tick, a.Round, a.TicksLeft, a.Next))
				want(c.world, "the panel", reflect.DeepEqual(a.Panel, b.Panel), true)
				want(c.world, "a result", b.Result != nil && reflect.DeepEqual(a.Result.Standings, b.Result.Standings), a.Result != nil)
				phases[b.Room.Phase] = true
			}
			want(c.world, "a round and its results were seen", phases[room.Playing] && phases[room.Results], true)
		})
	}
}

func TestAnAccountHasOneSeatInTheCluster(t *testing.T) {
	inCluster(t, func(c *fleet) {
		east, west := c.start("east", bothRoles), c.start("west", bothRoles)
		first, rival := c.arrive(east, "ada").join(room.Request{Room: "one"}), c.arrive(east, "bob").join(room.Request{Room: "one"})
		second := c.arrive(west, "ada")
		held, dropped, ok := second.Held()
		want(c.world, "the seat that she holds", fmt.Sprint(held.Name, held.Node, dropped, ok), "oneeastfalse true")
		second.join(room.Request{Room: "two"})
		want(c.world, "where the new room runs", second.info().Node, "west")
		want(c.world, "the first connection is closed", first.heard(room.Closed, "replaced"), true)
		want(c.world, "people in the first room", rival.frame().Room.Players, 1)

		second.join(room.Request{Room: "one"})
		want(c.world, "a connection that moves stays open", second.heard(room.Closed, ""), false)
		want(c.world, "it plays", second.score().Alive, true)
		want(c.world, "rooms", len(c.rooms()), 1)
	})
}

func TestRoomsOpenNearTheirPlayersOnTheLeastLoadedNode(t *testing.T) {
	inCluster(t, func(c *fleet) {
		for _, name := range []string{"eu-1", "eu-2", "us-1"} {
			c.start(name, cluster.Peer{Rooms: true, Region: name[:2]})
		}
		eu, us := c.start("eu", cluster.Peer{Edge: true, Region: "eu"}), c.start("us", cluster.Peer{Edge: true, Region: "us"})
		place := func(at *machine, name string, request room.Request) string {
			info := c.arrive(at, name).join(request).info()
			return info.Name + " " + info.Node + " " + info.Region
		}
		want(c.world, "the first", place(eu, "ada", room.Request{}), "duel-1 eu-1 eu")
		want(c.world, "a spectator goes anywhere", place(us, "eve", room.Request{Watch: true}), "duel-1 eu-1 eu")
		want(c.world, "a player stays near", place(us, "bob", room.Request{}), "duel-2 us-1 us")
		want(c.world, "company", place(eu, "cy", room.Request{}), "duel-1 eu-1 eu")
		want(c.world, "a new room", place(eu, "dee", room.Request{Room: "r"}), "r eu-2 eu")
		want(c.world, "a friend from afar", place(us, "fay", room.Request{Room: "r"}), "r eu-2 eu")
		want(c.world, "with no node near", place(c.start("au", cluster.Peer{Edge: true, Region: "au"}), "gus", room.Request{}), "duel-1 eu-1 eu")
	})
}

func TestTheHomeNodeGetsARecordingAndShowsRatings(t *testing.T) {
	inCluster(t, func(c *fleet) {
		c.start("rooms", roomsOnly, func(config *rooms.Config) { config.Engine.Record = true })
		edge := c.start("edge", edgeOnly)
		ada, bob := c.arrive(edge, "ada").join(forTwo), c.arrive(edge, "bob").join(forTwo)
		ada.kill(bob)
		ada.tap(sim.Input{Buttons: finish})
		_, results := c.stored()
		recorded := results[0].Recording
		want(c.world, "the replay", results[0].Round.Replay != "" && results[0].Round.Replay == ada.frame().Result.Replay, true)
		want(c.world, "its kills", len(recorded.Kills), 1)
		want(c.world, "its first account", recorded.Players[0].Account, ada.Person().ID)
		results[0].ShowRatings([]rating.Stake{{Settled: true, Change: 7}, {Settled: true, Change: -7}})
		c.advance(tick)
		want(c.world, "the rating on screen", bob.frame().Stakes[1].Change, -7)
	})
}

func TestAStoppingEdgeLetsItsPlayersFinish(t *testing.T) {
	inCluster(t, func(c *fleet) {
		c.start("rooms", roomsOnly)
		old, other := c.start("old", edgeOnly), c.start("other", edgeOnly)
		ada, bob := c.arrive(old, "ada").join(forTwo), c.arrive(other, "bob").join(forTwo)
		ada.kill(bob)
		began := time.Now()
		old.Drain(c.t.Context())
		want(c.world, "waited for the round", time.Since(began).Round(time.Second), time.Minute)
		want(c.world, "new joins", codeOf(c.arrive(old, "late").Join(room.Request{})), "shutdown")
		old.stop(c.t.Context())
		want(c.world, "told", ada.heard(room.Closed, "shutdown"), true)
		want(c.world, "her seat is kept", c.arrive(other, "ada").join(forTwo).me().Won, true)
	})
}
