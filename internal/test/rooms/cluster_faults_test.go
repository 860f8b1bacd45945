package rooms_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/sim"
)

// A bout is a round on the node first, in which ada has killed bob once. They are
// at the edge unless they were put beside the room.
type bout struct {
	*fleet
	first, second, edge *machine
	ada, bob            *client
}

func inBout(t *testing.T, beside int, test func(*bout), changes ...func(*rooms.Config)) {
	inCluster(t, func(c *fleet) {
		b := &bout{fleet: c, first: c.start("first", bothRoles), edge: c.start("edge", edgeOnly)}
		at := []*machine{b.edge, b.edge, b.first, b.first}[beside:]
		b.ada, b.bob = c.arrive(at[0], "ada").join(forTwo), c.arrive(at[1], "bob").join(forTwo)
		b.second = c.start("second", roomsOnly, changes...)
		b.ada.kill(b.bob)
		b.advance(2 * time.Second)
		test(b)
	})
}

// finish checks that the round is the same one, and that all of it is stored.
func (b *bout) finish() {
	b.t.Helper()
	b.ada.kill(b.bob)
	b.ada.tap(sim.Input{Buttons: finish})
	b.advance(time.Second)
	want(b.world, "the round, and ada's kills in it", fmt.Sprint(b.bob.frame().Round, b.ada.me().Kills, b.ada.me().Won), "1 2 true")
	want(b.world, "kills and results stored", fmt.Sprint(b.distinct()), "2 1")
	for _, c := range []*client{b.ada, b.bob} {
		want(b.world, "someone was put out", c.heard(room.Left, "") || c.heard(room.Closed, ""), false)
	}
}

// otherRules makes every piece start somewhere else.
func otherRules(config *rooms.Config) {
	config.Engine.Games = testGames()
	config.Engine.Games[0].New = func(sim.Settings) sim.Match { return new(shifted) }
}

type shifted struct{ duel }

func (s *shifted) Paint(scene *sim.Scene) {
	s.duel.Paint(scene)
	scene.Scores[1].Health = 1
}

func TestARoomIsHandedOverInMidRound(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		eve := b.arrive(b.edge, "eve").join(room.Request{Room: "r", Queue: true})
		want(b.world, "chat", b.ada.Say("", "before"), nil)
		b.ada.order("lock")
		b.ada.Input(sim.Input{Move: sim.Direction{X: 1}})
		b.advance(tick)
		left := b.ada.frame().TicksLeft
		b.first.stop(b.t.Context())
		b.advance(2 * tick)
		now := b.ada.frame()
		want(b.world, "the node", now.Room.Node, "second")
		want(b.world, "the clock went on from where it was", now.TicksLeft < left && now.TicksLeft >= left-3, true)
		want(b.world, "her key is still down", b.ada.score().X, 1)
		want(b.world, "the spectator sees it too", eve.frame().Tick, now.Tick)
		want(b.world, "the lock", codeOf(b.arrive(b.edge, "fay").Join(forTwo)), "locked")
		want(b.world, "the old chat", b.arrive(b.edge, "ada").join(room.Request{Room: "r", Watch: true}).heard(room.Said, "before"), true)
		b.finish()
		kills, _ := b.stored()
		want(b.world, "kills handed to the home node", len(kills), 2)
		b.bob.Leave()
		b.advance(2 * tick)
		want(b.world, "the queue", eve.seat() != sim.Nobody, true)
	})
}

func TestARoomMovesBetweenRoundsIfTheRulesDiffer(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		go b.first.stop(b.t.Context())
		b.advance(5 * time.Second)
		want(b.world, "the node in this round", b.ada.info().Node, "first")
		b.finish()
		b.advance(11 * time.Second)
		now := b.ada.frame()
		want(b.world, "the next round", fmt.Sprint(now.Room.Node, now.Round, now.Room.Phase, now.Scores[1].Health), "second2playing1")
		want(b.world, "the running score", now.Panel.Rounds, 1)
	}, otherRules)
}

func TestAnotherNodeGoesOnWithALostRoom(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		before := b.ada.frame()
		b.first.cutOff(true)
		b.advance(4 * time.Second)
		now := b.ada.frame()
		want(b.world, "the node", now.Room.Node, "second")
		want(b.world, "ticks rise, and under a second is played again", now.Tick > before.Tick && now.TicksLeft < before.TicksLeft+10, true)
		want(b.world, "they were told", b.ada.heard(room.Notice, "The room has stopped"), true)
		b.first.cutOff(false)
		b.advance(3 * time.Second)
		want(b.world, "rooms once it is back", fmt.Sprint(len(b.rooms()), b.rooms()[0].Node), "1second")
		b.finish()
	})
}

func TestALostRoundIsCutShortIfTheRulesDiffer(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		b.first.cutOff(true)
		b.advance(4 * time.Second)
		_, results := b.stored()
		want(b.world, "the result", fmt.Sprint(len(results), results[0].Round.Finished, b.standing("ada").Kills), "1 false 1")
		want(b.world, "they are told", b.ada.heard(room.Notice, "counts for nobody"), true)
		want(b.world, "the next round", b.ada.frame().Room.Phase, room.Playing)
	}, otherRules)
}

func TestAPlayerOnACutOffNodeFindsTheRoomAgain(t *testing.T) {
	inBout(t, 1, func(b *bout) {
		b.first.cutOff(true)
		b.advance(10 * time.Second)
		want(b.world, "bob is away", b.ada.frame().Players[2].Away, true)
		b.first.cutOff(false)
		b.advance(3 * time.Second)
		want(b.world, "bob's node", b.bob.info().Node, "second")
		b.finish()
	})
}

func TestPlayersComeBackWithTheirEdge(t *testing.T) {
	inBout(t, 1, func(b *bout) {
		b.edge.cutOff(true)
		b.advance(10 * time.Second)
		want(b.world, "ada is away", b.bob.frame().Players[1].Away, true)
		b.edge.cutOff(false)
		b.advance(3 * time.Second)
		b.finish()
	})
}

func TestRoomsWaitForNATS(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		left := b.ada.frame().TicksLeft
		for _, cut := range []bool{true, false} {
			for _, m := range b.machines {
				m.cutOff(cut)
			}
			b.advance(map[bool]time.Duration{true: time.Minute, false: 2 * time.Second}[cut])
		}
		want(b.world, "the round stood still", b.ada.frame().TicksLeft > left-50, true)
		want(b.world, "they were told", b.ada.heard(room.Notice, "The room goes on"), true)
		b.finish()
	})
}

func TestAnEdgeThatIsBackWaitsToHearOfAHost(t *testing.T) {
	inCluster(t, func(c *fleet) {
		rooms, edge := c.start("rooms", roomsOnly), c.start("edge", edgeOnly)
		rooms.cutOff(true)
		edge.cutOff(true)
		c.advance(5 * time.Second)
		for edge.cutOff(false); !edge.node.Connected(); {
			c.advance(time.Millisecond)
		}
		rooms.cutOff(false)
		want(c.world, "the refusal", codeOf(c.arrive(edge, "ada").Join(forTwo)), "")
	})
}

// withTwoHosts seats ada on one, and hands over her connection and the other.
func withTwoHosts(t *testing.T, test func(first *client, other *machine, c *fleet)) {
	inCluster(t, func(c *fleet) {
		east, west := c.start("east", bothRoles), c.start("west", bothRoles)
		test(c.arrive(east, "ada").join(room.Request{Room: "one"}), west, c)
	})
}

func TestNoSeatIsGivenWhileTheNotesOfSeatsCannotBeRead(t *testing.T) {
	withTwoHosts(t, func(first *client, west *machine, c *fleet) {
		want(c.world, "the fault", west.node.JS.DeleteKeyValue(c.t.Context(), "hovershell-seats"), nil)
		want(c.world, "the refusal", codeOf(c.arrive(west, "ada").Join(room.Request{Room: "two"})), "unavailable")
		want(c.world, "the first connection is closed", first.heard(room.Closed, ""), false)
	})
}

func TestAFormerSeatIsGivenUpThoughNoNoteLeadsToIt(t *testing.T) {
	withTwoHosts(t, func(first *client, west *machine, c *fleet) {
		want(c.world, "the fault", west.node.JS.DeleteKeyValue(c.t.Context(), "hovershell-seats"), nil)
		_, err := west.node.JS.CreateKeyValue(c.t.Context(), jetstream.KeyValueConfig{Bucket: "hovershell-seats", MaxValueSize: 1})
		want(c.world, "a bucket that takes no note", err, nil)
		want(c.world, "the refusal", codeOf(c.arrive(west, "ada").Join(room.Request{Room: "two"})), "")
		c.advance(time.Second)
		want(c.world, "the first connection is closed", first.heard(room.Closed, "replaced"), true)
	})
}

func TestAStoppingHomeStoresWhatWaitsForIt(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		b.machines[0].stop(b.t.Context())
		for range 140 { // more than the home reads at once
			b.bob.kill(b.ada)
		}
		b.ada.tap(sim.Input{Buttons: finish})
		b.advance(time.Second)
		b.start("home", cluster.Peer{Home: true}, func(config *rooms.Config) {
			config.Stored = func(context.Context) error { <-time.After(100 * time.Millisecond); return nil }
		}).stop(b.t.Context())
		want(b.world, "kills and results stored", fmt.Sprint(b.distinct()), "141 1")
	})
}

func TestARoundWhosePlayersAreOnItsNodeNeedsNoNATS(t *testing.T) {
	inBout(t, 2, func(b *bout) {
		b.first.cutOff(true)
		b.advance(20 * time.Second)
		want(b.world, "a stranger elsewhere", codeOf(b.arrive(b.edge, "eve").Join(forTwo)), "unavailable")
		want(b.world, "a player who only watches", codeOf(b.arrive(b.edge, "ada").Join(room.Request{Room: "r", Watch: true})), "unavailable")
		want(b.world, "a new room", codeOf(b.arrive(b.first, "fay").Join(room.Request{})), "unavailable")
		b.ada.kill(b.bob)
		b.ada.tap(sim.Input{Buttons: finish})
		b.advance(time.Second / 10)
		want(b.world, "ada has won", b.ada.me().Won, true)
		b.advance(15 * time.Second)
		b.bob.kill(b.ada)
		want(b.world, "stored meanwhile", fmt.Sprint(b.distinct()), "1 0")
		b.first.cutOff(false)
		b.advance(2 * time.Second)
		want(b.world, "stored afterwards", fmt.Sprint(b.distinct()), "3 1")
	})
}

func TestARoundHasOneResultWhenItsPlayersTurnUpElsewhere(t *testing.T) {
	inBout(t, 2, func(b *bout) {
		b.first.cutOff(true)
		b.advance(5 * time.Second)
		b.bob.kill(b.ada)
		b.bob.kill(b.ada)
		b.bob.tap(sim.Input{Buttons: finish})
		stale := b.bob
		b.ada = b.arrive(b.edge, "ada").join(room.Request{})
		want(b.world, "a quick match leads her back to a paused round", fmt.Sprint(b.ada.where(), b.ada.info().Paused), "rtrue")
		b.bob = b.arrive(b.edge, "bob").join(forTwo)
		b.first.cutOff(false)
		b.advance(5 * time.Second)
		want(b.world, "the old connection is told", stale.heard(room.Notice, "does not count"), true)
		want(b.world, "and does not take the seat back", stale.heard(room.Left, "another window"), true)
		b.finish()
	})
}

func TestARoundOutlastsTheOnlyNode(t *testing.T) {
	inCluster(t, func(c *fleet) {
		first := c.start("only", bothRoles)
		b := &bout{fleet: c, ada: c.arrive(first, "ada").join(forTwo), bob: c.arrive(first, "bob").join(forTwo)}
		b.ada.kill(b.bob)
		first.stop(c.t.Context())
		c.advance(10 * time.Second)
		next := c.start("only", bothRoles)
		b.ada = c.arrive(next, "ada")
		held, dropped, _ := b.ada.Held()
		want(c.world, "her seat", fmt.Sprint(held.Name, held.Paused, dropped), "rtrue true")
		b.ada.join(forTwo)
		b.bob = c.arrive(next, "bob").join(forTwo)
		c.advance(4 * time.Second)
		b.finish()
	})
}

func TestSecretsAndQuestionsMoveWithARoom(t *testing.T) {
	game, calls := parlour.Game()
	inClusterWith(t, []sim.Game{game}, func(c *fleet) {
		first := c.start("first", roomsOnly)
		c.edges = []*hub.Hub{c.start("edge", edgeOnly).Hub}
		s := c.sit("timed", calls)
		c.start("second", roomsOnly)
		s.ada.answer(sim.Answer{})
		secret, turn := s.bob.secret(), s.bob.frame().Turn.ID
		want(c.world, "an answer on the way", s.bob.Answer(turn, sim.Answer{Choice: parlour.Say}), nil)
		first.stop(c.t.Context())
		c.advance(2 * tick)
		want(c.world, "the secret and the next question", fmt.Sprint(s.bob.info().Node, s.bob.secret(), s.bob.frame().Turn.ID), fmt.Sprint("second", secret, turn+1))
		s.bob.answer(sim.Answer{Line: "still here"})
		want(c.world, "the line", s.ada.frame().Labels[0].Text, "bob: still here")
	})
}

func TestALongJournalMoves(t *testing.T) {
	need.FullRun(t, need.Rounds)
	inCluster(t, func(c *fleet) {
		first := c.start("first", bothRoles)
		request := room.Request{Room: "r", Options: spec.Options{Bots: room.NoBots, RoundTime: time.Hour}}
		var players []*client
		for i := range 8 {
			players = append(players, c.arrive(first, fmt.Sprint("p", i)).join(request))
		}
		// Without NATS, the journal grows past the largest message before any of it is written.
		c.advance(time.Second)
		first.cutOff(true)
		for i := range 3000 {
			for _, p := range players {
				p.Input(sim.Input{Move: sim.Direction{X: int16(i), Y: int16(-i)}, Aim: sim.Direction{X: -9000, Y: 9000}})
			}
			c.advance(tick)
		}
		first.cutOff(false)
		c.advance(3 * time.Second)
		left := players[0].frame().TicksLeft
		c.start("second", roomsOnly)
		first.rooms.HandOver(c.t.Context())
		c.advance(3 * tick)
		now := players[0].frame()
		want(c.world, "the round", fmt.Sprint(now.Room.Node, now.Round, now.TicksLeft < left, now.Scores[1].X), "second1 true 2999")
	})
}

func TestKillsAmongBotsAreStoredOnceSomeoneJoinsAMovedRound(t *testing.T) {
	inCluster(t, func(c *fleet) {
		first, edge := c.start("first", roomsOnly), c.start("edge", edgeOnly)
		eve := c.arrive(edge, "eve").join(room.Request{Watch: true, Options: spec.Options{Game: "brawl"}})
		c.start("second", roomsOnly)
		c.advance(2 * time.Second)
		first.stop(c.t.Context())
		ada := c.arrive(edge, "ada").join(room.Request{Options: spec.Options{Game: "brawl"}})
		ada.tap(sim.Input{Buttons: sim.Fire, Aim: sim.Direction{X: 4}})
		ada.tap(sim.Input{Buttons: finish})
		deaths := 0
		for _, s := range eve.frame().Result.Standings {
			deaths += s.Deaths
		}
		kills, _ := c.distinct()
		all, _ := c.stored()
		want(c.world, "kills are stored from the first", fmt.Sprint(all[0].Seq, all[len(all)-1].Seq, kills >= deaths && kills > 40), fmt.Sprint(1, kills, true))
	})
}

func TestAGuestsLockedRoomOpensOnceTheyHaveGone(t *testing.T) {
	for how, leave := range map[string]func(*client, *machine){
		"quits":           func(guest *client, _ *machine) { guest.Close() },
		"edge stops":      func(guest *client, edge *machine) { edge.stop(guest.w.t.Context()) },
		"edge is cut off": func(_ *client, edge *machine) { edge.cutOff(true) },
	} {
		t.Run(how, func(t *testing.T) {
			inCluster(t, func(c *fleet) {
				rooms, edge := c.start("rooms", bothRoles), c.start("edge", edgeOnly)
				c.edges = []*hub.Hub{edge.Hub}
				guest := c.guest("guest-1").join(club)
				want(c.world, "locking", guest.order("lock"), "")
				c.advance(time.Second)
				leave(guest, edge)
				c.advance(40 * time.Second)
				want(c.world, "the owner", c.arrive(rooms, "ada").join(club).frame().Panel.Owner.Name, "ada")
			})
		})
	}
}

func TestAQueuedPlayerKeepsTheirPlaceThroughACutAndNoSeatElsewhereIsTaken(t *testing.T) {
	inBout(t, 2, func(b *bout) {
		queued := room.Request{Room: "r", Queue: true}
		cy, dee := b.arrive(b.edge, "cy").join(queued), b.arrive(b.edge, "dee").join(queued)
		b.edge.cutOff(true)
		b.advance(8 * time.Second)
		b.edge.cutOff(false)
		b.advance(3 * time.Second)
		want(b.world, "where they wait", cy.where()+dee.where(), "rr")
		elsewhere := b.arrive(b.edge, "cy").join(room.Request{Room: "other"})
		want(b.world, "the other room's node", elsewhere.info().Node, "second")
		b.bob.Leave()
		b.advance(2 * tick)
		want(b.world, "who has a seat", fmt.Sprint(elsewhere.seat() != sim.Nobody, cy.seat() != sim.Nobody, dee.seat() != sim.Nobody), "true false true")
	})
}
