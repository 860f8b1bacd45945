package rooms_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func TestQuickMatchTakesTheFullestPublicRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		w.join("hidden", room.Request{Room: "Secret"})
		w.join("waiting", room.Request{Options: spec.Options{Bots: room.NoBots}})
		ada := w.join("ada", room.Request{})
		want(w, "phase at once", ada.frame().Room.Phase, room.Playing)
		want(w, "alone with bots", ada.frame().Room.Players, 1)
		teams := w.join("t1", room.Request{Options: spec.Options{Mode: "teams"}})
		w.join("t2", room.Request{Options: spec.Options{Mode: "teams"}})
		for i := range 6 {
			want(w, "room", w.join(fmt.Sprint("p", i), room.Request{}).where(), teams.where())
		}
		want(w, "room once the fullest is full", w.join("last", room.Request{}).where(), ada.where())
		for _, info := range w.rooms() {
			want(w, "listed "+info.Name, info.Listed, info.Name != "secret")
		}
	})
}

func TestBotsGiveWayAndComeBack(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{})
		var others []*client
		for _, wanted := range []int{3, 2, 1, 0, 0} {
			want(w, "bots", bots(ada.frame()), wanted)
			others = append(others, w.join(fmt.Sprint("p", len(others)), room.Request{}))
		}
		for _, other := range others {
			other.Leave()
		}
		w.advance(tick)
		want(w, "bots afterwards", bots(ada.frame()), 3)
		want(w, "join notice", ada.heard(room.Notice, "p0 joined"), true)
		want(w, "leave notice", ada.heard(room.Notice, "p0 left"), true)
		ada.Close()
		want(w, "rooms", len(w.rooms()), 0)
	})
}

func TestRefusalsNameTheCause(t *testing.T) {
	inWorld(t, func(w *world) {
		w.join("host", room.Request{Room: "one", Options: spec.Options{Seats: 1}})
		ada := w.join("ada", room.Request{Room: "home"})
		for _, c := range []struct {
			request    room.Request
			code, says string
		}{
			{room.Request{Options: spec.Options{Game: "chess"}}, "bad_game", "duel, race"},
			{room.Request{Options: spec.Options{Mode: "ctf"}}, "bad_option", "ffa, teams"},
			{room.Request{Options: spec.Options{Map: "moon"}}, "bad_option", "north, south"},
			{room.Request{Options: spec.Options{Game: "race", Map: "moon"}}, "bad_option", "no maps"},
			{room.Request{Options: spec.Options{Bots: "hard"}}, "bad_option", "insane, off"},
			{room.Request{Options: spec.Options{Seats: 9}}, "bad_option", "1 to 8"},
			{room.Request{Options: spec.Options{RoundTime: 2 * time.Hour}}, "bad_option", "1h"},
			{room.Request{Room: "a b"}, "bad_room", "hyphens"},
			{room.Request{Room: "one"}, "room_full", "has 1 seat."},
			{room.Request{Room: "one", Options: spec.Options{Game: "race"}}, "wrong_game", "playing duel"},
			{room.Request{Room: "gone.3", Watch: true}, "no_room", "gone.3"},
		} {
			err := ada.Join(c.request)
			if codeOf(err) != c.code || !strings.Contains(err.Error(), c.says) {
				t.Errorf("%+v: got %q (%s), want %s saying %q", c.request, err, codeOf(err), c.code, c.says)
			}
			want(w, "room after a refusal", ada.where(), "home")
		}
	})
}

func TestRoomsAndSpectatorsAreLimited(t *testing.T) {
	inWorld(t, func(w *world) {
		for i := range 5 {
			w.join(fmt.Sprint("p", i), room.Request{Room: fmt.Sprint("r", i)})
		}
		want(w, "sixth room", codeOf(w.enter("late").Join(room.Request{Room: "r5"})), "too_many_rooms")
		watch := room.Request{Room: "r0", Watch: true}
		for range 500 {
			want(w, "spectator", w.enter("fan").Join(watch), nil)
		}
		want(w, "one more", codeOf(w.enter("fan").Join(watch)), "too_many_watchers")
	})
}

func TestAQueuedSpectatorGetsTheNextSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{Room: "r", Options: spec.Options{Seats: 1}})
		fan := w.join("fan", room.Request{Room: "r", Watch: true})
		first := w.join("first", room.Request{Room: "r", Queue: true})
		second := w.join("second", room.Request{Room: "r", Queue: true})
		want(w, "watchers", ada.frame().Room.Watchers, 3)
		ada.Leave()
		w.advance(tick)
		want(w, "first", first.seat(), 1)
		want(w, "second", second.seat(), sim.Nobody)
		want(w, "fan", fan.seat(), sim.Nobody)
	})
}

func TestWatchingAnEmptyServerShowsBots(t *testing.T) {
	inWorld(t, func(w *world) {
		fan := w.join("fan", room.Request{Watch: true})
		want(w, "bots", bots(fan.frame()), 4)
		name := fan.where()
		fan.join(room.Request{Room: name})
		want(w, "seated in the same public room", fan.me().Name == "fan" && fan.frame().Room.Listed, true)
	})
}

func TestADroppedPlayerKeepsSeatAndScoreForThirtySeconds(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.join("ada", room.Request{Room: "r", Options: spec.Options{RoundTime: time.Hour}}), w.join("bob", room.Request{Room: "r"})
		ada.kill(bob)
		seat := ada.seat()
		ada.Input(sim.Input{Seq: 900, Move: sim.Direction{X: 1}})
		ada.Drop()
		w.advance(29 * time.Second)
		want(w, "away", bob.frame().Players[seat].Away, true)
		want(w, "keys let go", bob.frame().Scores[seat].X, 0)

		back := w.connect(ada.Person())
		info, dropped, _ := back.Held()
		want(w, "held", info.Name == "r" && dropped, true)
		back.join(room.Request{})
		want(w, "seat", back.seat(), seat)
		want(w, "points", back.score().Points, 1)
		back.Input(sim.Input{Seq: 1})
		w.advance(tick)
		want(w, "numbering starts again", back.me().Ack, 1)

		back.Drop()
		w.advance(30*time.Second + tick)
		want(w, "people after 30 s", bob.frame().Room.Players, 1)
	})
}

func TestANewConnectionTakesOverALiveOne(t *testing.T) {
	inWorld(t, func(w *world) {
		old := w.join("ada", room.Request{Room: "r", Options: spec.Options{Seats: 1}})
		fresh := w.connect(old.Person()).join(room.Request{Room: "r"})
		want(w, "old one closed", old.heard(room.Closed, "replaced"), true)
		old.Drop()
		w.advance(tick)
		want(w, "away", fresh.me().Away, false)

		w.connect(old.Person()).join(room.Request{Room: "elsewhere"})
		want(w, "one seat a person", len(w.rooms()), 1)
		want(w, "second closed", fresh.heard(room.Closed, "replaced"), true)
	})
}

func TestDismissFreesAKeptSeatAndGuestsKeepNone(t *testing.T) {
	inWorld(t, func(w *world) {
		w.connect(room.Person{ID: -1, Name: "guest-1"}).join(room.Request{}).Drop()
		want(w, "rooms after a guest drops", len(w.rooms()), 0)
		ada := w.join("ada", room.Request{})
		w.hub.Rename(ada.Person().ID, "ava")
		w.advance(tick)
		want(w, "new name", ada.me().Name == "ava" && ada.heard(room.Renamed, "ava"), true)
		ada.Drop()
		w.hub.Dismiss(ada.Person().ID, "banned", "no")
		want(w, "rooms after a ban", len(w.rooms()), 0)
	})
}

func TestTeamsStayEven(t *testing.T) {
	inWorld(t, func(w *world) {
		var players []*client
		for i := range 8 {
			players = append(players, w.join(fmt.Sprint("p", i), room.Request{Options: spec.Options{Mode: "teams"}}))
			frame := players[0].frame()
			blue := count(frame, func(p room.Player) bool { return p.Team == sim.Blue })
			red := count(frame, func(p room.Player) bool { return p.Team == sim.Red })
			want(w, "sides within one", blue-red >= -1 && blue-red <= 1, true)
		}
		for _, p := range players {
			if p.me().Team == sim.Red {
				p.Leave()
			}
		}
		w.advance(71 * time.Second)
		want(w, "red next round", count(players[0].frame(), func(p room.Player) bool { return p.Team == sim.Red }), 2)
	})
}
