package rooms_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// seatsOf visits a room by its name alone.
func (c *client) seatsOf(name string) int {
	defer c.Leave()
	return c.join(room.Request{Room: name}).info().Options.Seats
}

func TestANamedRoomIsKeptForAWeekAfterItsLastUse(t *testing.T) {
	inProcess(t, func(w *world) {
		w.join("ada", table).Leave()
		bob := w.enter("bob")
		for range 2 {
			w.advance(spec.KeptFor - time.Minute)
			want(w, "the owner", bob.join(club).frame().Panel.Owner.Name, "ada")
			want(w, "seats", bob.seatsOf("club"), 4)
		}
		w.advance(spec.KeptFor + time.Minute)
		want(w, "the owner of the new room", bob.join(club).frame().Panel.Owner.Name, "bob")
		want(w, "its seats", bob.seatsOf("club"), 8)
	})
}

func TestAnEmptyRoomTakesOtherOptionsOnlyIfTheyAreAskedFor(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", table)
		for _, c := range []struct {
			request room.Request
			gets    string
		}{
			{room.Request{Options: spec.Options{Game: "duel"}}, "duel 4 off"},
			{room.Request{IfNew: true, Options: spec.Options{Game: "race", Seats: 2}}, "duel 4 off"},
			{room.Request{Watch: true, Options: spec.Options{Game: "race"}}, "duel 4 off"},
			{room.Request{Options: spec.Options{Seats: 2}}, "duel 2 normal"},
			{room.Request{Options: spec.Options{Game: "race"}}, "race 8 normal"},
			{room.Request{}, "race 8 normal"},
		} {
			ada.Leave()
			c.request.Room = "club"
			info := ada.join(c.request).info()
			want(w, fmt.Sprintf("%+v", c.request), fmt.Sprint(info.Game.Name, " ", info.Options.Seats, " ", info.Options.Bots), c.gets)
		}
	})
}

func TestAnInvitationNeverChangesARoomThatExists(t *testing.T) {
	for _, owner := range []string{"account", "guest"} {
		t.Run(owner, func(t *testing.T) {
			inWorld(t, func(w *world) {
				if owner == "account" {
					w.join("ada", table).Leave()
				} else {
					guest := w.connect(room.Person{ID: -7, Name: "guest"}).join(table)
					guest.Leave()
					guest.Close()
				}
				w.advance(time.Minute)
				bob := w.enter("bob")
				want(w, "another game", codeOf(bob.Join(room.Request{Room: "club", Options: spec.Options{Game: "race"}})), "wrong_game")
				info := bob.join(room.Request{Room: "club", Options: spec.Options{Game: "duel", Seats: 2}}).info()
				want(w, "the room", fmt.Sprint(info.Game.Name, " ", info.Options.Seats, " ", info.Options.Bots), "duel 4 off")
				want(w, "told", bob.heard(room.Notice, "keeps its own options"), true)
			})
		})
	}
}

func TestKeptRoomsAreLimitedByAccountAndAddress(t *testing.T) {
	inWorld(t, func(w *world) {
		makes := func(c *client, name string) (kept bool) {
			defer c.Leave()
			return c.join(from("192.0.2.1", room.Request{Room: name, Options: spec.Options{Seats: 2}})).frame().Panel.Kept
		}
		ada := w.enter("ada")
		for i := range 11 {
			want(w, "kept", makes(ada, fmt.Sprint("ada", i)), true)
		}
		want(w, "the second oldest", ada.seatsOf("ada1"), 2)
		for i := range 90 {
			want(w, "kept", makes(w.enter(fmt.Sprint("pupil", i)), fmt.Sprint("class", i)), true)
		}
		late := w.enter("late")
		want(w, "kept past the address's limit", makes(late, "late"), false)
		want(w, "told", late.heard(room.Notice, "the limit for an address is 100"), true)
		want(w, "the room that was not kept", late.seatsOf("late"), 8)
		want(w, "the account's oldest", late.seatsOf("ada0"), 8)
	})
}

func TestASpectatorWaitsInARoomThatIsStillToBeMade(t *testing.T) {
	inWorld(t, func(w *world) {
		eve := w.join("eve", room.Request{Room: "club", Watch: true})
		w.advance(time.Minute)
		want(w, "the spectator's order", eve.order("lock"), "not_owner")
		w.join("ada", room.Request{Room: "club", Options: spec.Options{Game: "race", Seats: 3}})
		w.advance(time.Second)
		want(w, "what she sees", fmt.Sprint(eve.info().Game.Name, eve.info().Options.Seats, eve.frame().Panel.Owner.Name), "race3ada")
	})
}

func TestAnOldLinkToAPublicRoomLeadsToAPublicOne(t *testing.T) {
	inWorld(t, func(w *world) {
		info := w.join("ada", room.Request{Room: "race-1", Options: spec.Options{Mode: "teams"}}).info()
		want(w, "the room", fmt.Sprint(info.Game.Name, info.Mode.Name, info.Listed, info.Rated), "raceteamstrue true")
		want(w, "a quick match", w.join("bob", room.Request{Options: spec.Options{Game: "race"}}).where(), "race-1")
	})
}

func TestAnOldLinkPassesAnotherMatchThatHasTakenTheName(t *testing.T) {
	inWorld(t, func(w *world) {
		link := room.Request{Room: "race-1", IfNew: true, Options: spec.Options{Game: "race", Mode: "teams"}}
		want(w, "the stranger's room", w.join("eve", room.Request{Options: spec.Options{Game: "race"}}).where(), "race-1")
		w.advance(time.Second)
		ada := w.join("ada", link)
		want(w, "the mode", ada.info().Mode.Name, "teams")
		w.advance(time.Second)
		want(w, "a friend with the same link", w.join("bob", link).info().Mode.Name, "teams")
		link.Options.Mode = ""
		want(w, "a link that fits", w.join("cy", link).where(), "race-1")
	})
}

func TestAPlaceInTheQueueOutlastsAReload(t *testing.T) {
	inWorld(t, func(w *world) {
		waits := room.Request{Room: "club", Queue: true, Options: spec.Options{Seats: 1}}
		ada, bob := w.join("ada", waits), w.join("bob", waits)
		eve := w.join("eve", waits)
		bob.Drop()
		bob = w.connect(bob.Person()).join(waits)
		ada.Leave()
		w.advance(tick)
		want(w, "the first in the queue", bob.seat(), 1)
		want(w, "the second", eve.seat(), sim.Nobody)
	})
}

func TestAStandingRoomStaysListedAndIsRunByAdmins(t *testing.T) {
	inWorld(t, func(w *world) {
		if _, err := w.hub.AddPermanent(table); err != nil {
			t.Fatal(err)
		}
		w.idle(2 * spec.KeptFor)
		listed := w.rooms()
		want(w, "listed", fmt.Sprint(len(listed), listed[0].Name, listed[0].Permanent), "1clubtrue")
		ada := w.join("ada", room.Request{Room: "club", Options: spec.Options{Seats: 2}})
		want(w, "seats", ada.info().Options.Seats, 4)
		want(w, "a player's order", ada.order("lock"), "not_owner")
		want(w, "an admin's", ada.give(spec.Order{Verb: spec.Start, Admin: true}), "")
		want(w, "a quick match", w.join("bob", room.Request{}).where(), "duel-1")
		want(w, "unlisting", codeOf(w.hub.RemovePermanent("club")), "")
		w.advance(2 * time.Minute)
		want(w, "listed after the round", ada.info().Listed, false)
	})
}

func TestNewMapsAreTakenUpBetweenRounds(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{Room: "club", Options: spec.Options{Map: "south"}})
		games := testGames()
		games[0].Maps = []sim.Map{{Name: "east"}}
		for _, hub := range w.hubs {
			hub.SetGames(games)
		}
		w.advance(time.Second)
		want(w, "in this round", ada.info().Map, "south")
		w.advance(time.Minute + 15*time.Second)
		want(w, "in the next", ada.info().Map, "east")
	})
}
