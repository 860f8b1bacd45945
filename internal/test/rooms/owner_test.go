package rooms_test

import (
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

var (
	club  = room.Request{Room: "club"}
	table = room.Request{Room: "club", Options: spec.Options{Bots: room.NoBots, Seats: 4}}
)

// order gives a command such as "set seats 2", and returns the code of any refusal.
func (c *client) order(line string) string {
	words := strings.Fields(line)
	return c.give(spec.Order{Verb: spec.Verb(words[0]), Words: words[1:]})
}

func (c *client) orderAbout(verb spec.Verb, other *client) string {
	return c.give(spec.Order{Verb: verb, Target: spec.Someone{ID: other.Person().ID, Name: other.Person().Name}})
}

func (c *client) give(order spec.Order) string {
	err := c.Order(order)
	c.w.advance(4 * tick)
	return codeOf(err)
}

func (c *client) info() room.Info { synctest.Wait(); info, _ := c.Room(); return info }

func (w *world) guest(name string) *client {
	w.lastID++
	return w.connect(room.Person{ID: -w.lastID, Name: name, Via: "ssh"})
}

func from(address string, request room.Request) room.Request {
	request.Origin.Address = netip.MustParsePrefix(address + "/32")
	return request
}

func TestOnlyWhoeverIsInChargeGivesOrders(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob, eve := w.join("ada", table), w.join("bob", club), w.join("eve", club)
		for _, line := range []string{"start", "restart", "set seats 2", "kick", "admit", "lock", "unlock", "owner", "reset", "list", "unlist"} {
			want(w, "bob's /"+line, bob.order(line), "not_owner")
		}
		want(w, "the owner's /list", ada.order("list"), "not_owner")
		want(w, "in a public room", w.join("kim", room.Request{}).order("lock"), "not_owner")
		want(w, "in the lobby", w.enter("joe").order("lock"), "bad_command")

		ada.Leave()
		want(w, "the second longest present", eve.order("lock"), "not_owner")
		want(w, "the longest present", bob.order("lock"), "")
		want(w, "who stands in", bob.frame().Panel.InCharge.Name, "bob")
		want(w, "a stand-in who takes the room", bob.orderAbout(spec.Owner, bob), "not_owner")
		want(w, "a stand-in who bars the owner", bob.orderAbout(spec.Kick, ada), "not_owner")

		ada.join(club)
		want(w, "a stand-in beside the owner", bob.order("unlock"), "not_owner")
		want(w, "handing over", ada.orderAbout(spec.Owner, eve), "")
		want(w, "the former owner", ada.order("unlock"), "not_owner")
		want(w, "the heir", eve.order("unlock"), "")
	})
}

func TestAKickedPlayerStaysOutEvenAsAGuest(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, troll := w.join("ada", table), w.join("troll", club)
		want(w, "kick", ada.orderAbout(spec.Kick, troll), "")
		want(w, "told", troll.heard(room.Left, "kicked from room club by ada"), true)
		want(w, "players", ada.info().Players, 1)
		want(w, "back", codeOf(troll.Join(club)), "kept_out")
		want(w, "back to watch", codeOf(troll.Join(room.Request{Room: "club", Watch: true})), "kept_out")

		disguised := w.guest("guest-1").join(from("192.0.2.1", club))
		want(w, "kick", ada.orderAbout(spec.Kick, disguised), "")
		want(w, "another guest from there", codeOf(w.guest("guest-2").Join(from("192.0.2.1", club))), "kept_out")
		w.join("classmate", from("192.0.2.1", club))
		w.guest("guest-3").join(from("192.0.2.2", club))

		want(w, "admit", ada.orderAbout(spec.Admit, troll), "")
		troll.join(club)
	})
}

func TestALockedRoomTakesThoseWhoWereThereAndThoseLetIn(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob, eve := w.join("ada", table), w.join("bob", club), w.enter("eve")
		ada.order("lock")
		want(w, "a stranger", codeOf(eve.Join(club)), "locked")
		want(w, "the owner hears of it", ada.heard(room.Notice, "/admit eve"), true)
		ada.Leave()
		bob.Leave()
		w.idle(time.Hour)
		want(w, "a stranger at the empty room", codeOf(eve.Join(club)), "locked")
		want(w, "another game", codeOf(bob.Join(room.Request{Room: "club", Options: spec.Options{Game: "race"}})), "wrong_game")
		want(w, "other options", bob.join(room.Request{Room: "club", Options: spec.Options{Seats: 8}}).info().Options.Seats, 4)
		bob.orderAbout(spec.Admit, eve)
		eve.join(club)
	})
}

func TestTheOwnerStartsWithoutThoseWhoAreNotReady(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.join("ada", table), w.join("bob", club)
		want(w, "phase", ada.info().Phase, room.Waiting)
		want(w, "start", ada.order("start"), "")
		want(w, "phase", ada.info().Phase, room.Playing)
		want(w, "start in a round", ada.order("start"), "bad_command")
		ada.kill(bob)
		ada.order("restart")
		want(w, "points after a restart", ada.score().Points, 0)
		want(w, "the ended round was won", w.standing("ada").Won, false)
		want(w, "rounds in the running score", ada.frame().Panel.Rounds, 0)
	})
}

func TestOptionsChangeBetweenRounds(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob, eve := w.join("ada", club), w.join("bob", club), w.join("eve", club)
		for _, line := range []string{"set", "set seats", "set seats 0", "set seats 9", "set bots 8", "set bots hard", "set map moon", "set time 2h", "set game go", "set colour red"} {
			if ada.order(line) == "" {
				t.Errorf("/%s was obeyed", line)
			}
		}
		want(w, "set", ada.order("set map south seats 2 bots 5 bots easy time 90s"), "")
		want(w, "seats in this round", ada.info().Options.Seats, 8)
		want(w, "what is shown", bob.frame().Panel.Next.String(), "duel ffa, map south, 2 seats, 5 easy bots, 1:30")
		w.advance(time.Minute + 15*time.Second)
		want(w, "map", bob.info().Map, "south")
		want(w, "bots", bots(bob.frame()), 5)
		want(w, "the last to come has a seat", eve.seat(), sim.Nobody)

		ada.order("set game race bots off")
		ada.order("restart")
		want(w, "game", bob.info().Game.Name, "race")
		want(w, "the queue was seated", eve.seat() != sim.Nobody, true)
	})
}

func TestTheRunningScoreAddsUpRoundsUntilItIsCleared(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.join("ada", table), w.join("bob", club)
		for _, pair := range [][2]*client{{ada, bob}, {bob, ada}, {bob, ada}} {
			ada.order("start")
			pair[0].kill(pair[1])
			ada.tap(sim.Input{Buttons: finish})
		}
		ada.Leave()
		bob.Leave()
		w.idle(time.Hour)
		panel := ada.join(club).frame().Panel
		want(w, "rounds", panel.Rounds, 3)
		want(w, "the leader", panel.Score[0], spec.Total{Someone: spec.Someone{ID: 2, Name: "bob"}, Rounds: 3, Wins: 2, Points: 2, Kills: 2, Deaths: 1})
		want(w, "the other's wins", panel.Score[1].Wins, 1)
		ada.order("reset")
		want(w, "rows", len(ada.frame().Panel.Score), 0)
	})
}
