package rooms_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func (w *world) joinAsBot(name string, request room.Request) *client {
	w.t.Helper()
	w.lastID++
	return w.connect(room.Person{ID: w.lastID, Name: name, Bot: true}).join(request)
}

func TestBotsThatNameNoRoomAreRatedAgainstEachOtherAwayFromPeople(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{})
		rusty, tin := w.joinAsBot("rusty", room.Request{}), w.joinAsBot("tin", room.Request{})
		bea := w.join("bea", room.Request{})
		want(w, "rooms", [4]string{ada.where(), bea.where(), rusty.where(), tin.where()}, [4]string{"duel-1", "duel-1", "ladder-1", "ladder-1"})
		info, _ := rusty.Room()
		want(w, "a rated, public ladder", info.Rated && info.Listed && info.Ladder, true)
		want(w, "another game's room", w.joinAsBot("zinc", room.Request{Options: spec.Options{Game: "race"}}).where(), "ladder-2")
		custom, _ := w.joinAsBot("lead", room.Request{Options: spec.Options{Seats: 2}}).Room()
		want(w, "options of its own", custom.Ladder && !custom.Rated, true)
		want(w, "a bot that names a room", w.joinAsBot("iron", room.Request{Room: "duel-1"}).where(), "duel-1")

		w.advance(10 * time.Second)
		rusty.kill(tin)
		rusty.tap(sim.Input{Buttons: finish})
		_, results := w.stored()
		want(w, "the winner", w.standing("rusty").Won, true)
		want(w, "its rated duels", len(rating.Judge(results[0].Round)[0].Duels), 1)
	})
}

func TestPeopleOnlyWatchTheLadder(t *testing.T) {
	inWorld(t, func(w *world) {
		w.joinAsBot("rusty", room.Request{})
		w.joinAsBot("tin", room.Request{})
		for _, request := range []room.Request{{Room: "ladder-1"}, {Room: "ladder-1", Queue: true}, {Watch: true}} {
			ada := w.join("ada", request)
			w.advance(time.Second)
			want(w, "room", ada.where(), "ladder-1")
			want(w, "seat", ada.seat(), sim.Nobody)
			want(w, "told why", ada.heard(room.Notice, "bot ladder"), true)
		}
		w.join("bea", room.Request{})
		want(w, "the room to watch", w.join("cy", room.Request{Watch: true}).where(), "duel-1")
	})
}

func TestABotThatNamesAClosedLadderRoomIsBackOnTheLadder(t *testing.T) {
	inWorld(t, func(w *world) {
		info, _ := w.joinAsBot("rusty", room.Request{Room: "ladder-7"}).Room()
		want(w, "on the ladder", info.Ladder && info.Rated, true)
	})
}
