package rooms_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// rated says why the round is not rated for a player, or how their duels went.
func (w *world) rated(name string) any {
	w.t.Helper()
	_, results := w.stored()
	result := results[len(results)-1].Round
	for i, stake := range rating.Judge(result) {
		if result.Standings[i].Name == name && stake.Unrated != "" {
			return stake.Unrated
		} else if result.Standings[i].Name == name {
			return stake.Duels[0].Outcome
		}
	}
	return nil
}

func TestAResultStaysWhoeverComesOrGoes(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r", Options: spec.Options{Seats: 3}}
		ada, bob := w.join("ada", request), w.join("bob", request)
		ada.kill(bob)
		ada.tap(sim.Input{Buttons: finish})
		before := *bob.frame().Result
		before.Standings = slices.Clone(before.Standings)
		ada.Close()
		cy, dee := w.join("cy", request), w.join("dee", request)
		want(w, "unchanged", reflect.DeepEqual(*bob.frame().Result, before), true)
		want(w, "the winner", before.Standings[0].Name == "ada" && before.Standings[0].Won, true)
		for _, late := range []*client{cy, dee} {
			want(w, "a newcomer's share", !late.me().Won && late.me().Place == 0 && late.score().Points == 0, true)
		}
	})
}

func TestRatingsReachTheScreenWhenTheyAreKnown(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, _ := w.join("ada", room.Request{}), w.join("bob", room.Request{})
		w.advance(time.Minute)
		own := ada.frame().Result.Find(ada.Person().ID, 0)
		want(w, "at first", ada.frame().Stakes[own].Label(), "…")
		_, results := w.stored()
		results[0].ShowRatings(rating.Settle(ada.frame().Stakes, make([]rating.Record, 4)))
		w.advance(tick)
		want(w, "then", ada.frame().Stakes[own].Label(), "+0")
	})
}

func TestComingBackKeepsPointsAndSide(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r", Options: spec.Options{Mode: "teams"}}
		ada, bob := w.join("ada", request), w.join("bob", request)
		ada.kill(bob)
		side := ada.me().Team
		ada.Drop()
		w.advance(33 * time.Second)
		want(w, "a newcomer's side", w.join("cy", request).me().Team, side)
		bob.Leave()
		back := w.connect(ada.Person()).join(request)
		want(w, "side", back.me().Team, side)
		want(w, "points and kills", [2]int{back.score().Points, back.me().Kills}, [2]int{1, 1})
	})
}

func TestALoserWhoseSideIsFullWaitsForTheNextRound(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r", Options: spec.Options{Mode: "teams", Seats: 2}}
		ada, bob := w.join("ada", request), w.join("bob", request)
		bob.kill(ada)
		w.advance(58 * time.Second)
		ada.Leave()
		w.join("guest", request)
		bob.Leave()
		want(w, "seat", ada.join(request).seat(), sim.Nobody)
		want(w, "told", ada.heard(room.Entered, "queued"), true)
		w.advance(3 * time.Second)
		want(w, "lost", !w.standing("ada").Won && w.standing("ada").Left, true)
		want(w, "seated for the next", ada.me().Name, "ada")
	})
}

func TestSomeoneWhoHidesWithALeadIsToldThatItIsLost(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r", Options: spec.Options{RoundTime: 2 * time.Minute}}
		ada, bob := w.join("ada", request), w.join("bob", request)
		ada.kill(bob)
		w.advance(21 * time.Second)
		ada.Leave()
		w.advance(61 * time.Second)
		want(w, "told", ada.join(request).heard(room.Notice, "over a minute"), true)
		want(w, "place", ada.me().Place, 4)
	})
}

func TestWhoeverIsAwayAtTheStartIsNotInTheRound(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob, cy := w.join("ada", room.Request{}), w.join("bob", room.Request{}), w.join("cy", room.Request{})
		bob.tap(sim.Input{Buttons: finish})
		ada.Drop()
		cy.Drop()
		w.advance(15 * time.Second)
		want(w, "bots in their places", bots(bob.frame()), 3)
		want(w, "back in time", w.connect(cy.Person()).join(room.Request{}).score().Alive, true)
		w.advance(time.Minute)
		want(w, "ada", w.rated("ada"), nil)
		want(w, "cy", w.rated("cy"), any(rating.Tied))
	})
}

func TestTheFirstToQuitLosesWhateverTheOtherDoes(t *testing.T) {
	for name, quit := range map[string]func(*hub.Member){"leave": (*hub.Member).Leave, "closed tab": (*hub.Member).Drop} {
		inWorld(t, func(w *world) {
			ada, bob := w.join("ada", room.Request{}), w.join("bob", room.Request{})
			w.advance(21 * time.Second)
			quit(bob.Member)
			w.advance(5 * time.Second)
			ada.Leave()
			w.advance(30 * time.Second)
			want(w, name, [2]any{w.rated("ada"), w.rated("bob")}, [2]any{rating.Won, rating.Lost})
		})
	}
}

func TestOnlyAPlainQuickMatchIsRated(t *testing.T) {
	inWorld(t, func(w *world) {
		short := room.Request{Options: spec.Options{RoundTime: time.Second}}
		ada, bob := w.join("ada", short), w.join("bob", short)
		want(w, "the same options, the same room", ada.where(), bob.where())
		plain := w.join("plain", room.Request{})
		want(w, "a plain one goes elsewhere", plain.where() != ada.where() && plain.frame().Room.Rated, true)
		spelledOut := room.Request{Options: spec.Options{Mode: "ffa", Bots: sim.Normal, Seats: 8, RoundTime: time.Minute}}
		want(w, "the defaults, spelled out", w.join("exact", spelledOut).where(), plain.where())
		want(w, "a mode alone", w.join("teams", room.Request{Options: spec.Options{Mode: "teams"}}).frame().Room.Rated, true)
		want(w, "a map", w.join("north", room.Request{Options: spec.Options{Map: "north"}}).frame().Room.Rated, false)
		want(w, "fewer options", w.join("easy", room.Request{Options: spec.Options{Bots: sim.Easy}}).frame().Room.Options.RoundTime, time.Minute)
		w.advance(time.Second)
		want(w, "why", w.rated("ada"), any(rating.Custom))
	})
}

func TestOnlyARoundWithPeopleIsReported(t *testing.T) {
	inWorld(t, func(w *world) {
		fan := w.join("fan", room.Request{Watch: true, Options: spec.Options{Game: "brawl"}})
		w.advance(75 * time.Second)
		kills, results := w.stored()
		want(w, "of bots alone", fan.heard(room.Killed, "") && len(kills)+len(results) == 0, true)
		fan.join(room.Request{Room: fan.where()})
		w.advance(time.Minute)
		kills, results = w.stored()
		want(w, "results", len(results), 1)
		want(w, "its kills, from the first", kills[0].Seq == 1 && kills[len(kills)-1].Seq == len(kills), true)
	})
}

func TestAFriendWatchesAClosedRoundThatHasNoFreeSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r", Options: spec.Options{Mode: "last", Seats: 2}}
		ada, bob := w.join("ada", request), w.join("bob", request)
		want(w, "bob watches", bob.seat() == sim.Nobody && bob.heard(room.Entered, "play in the next"), true)
		want(w, "the bot plays on", bots(ada.frame()) == 1 && ada.frame().Scores[2].Alive, true)
		want(w, "the seat is promised", codeOf(w.enter("cy").Join(request)), "room_full")
		ada.tap(sim.Input{Buttons: finish})
		w.advance(11 * time.Second)
		want(w, "bob plays", bob.score().Alive && bots(bob.frame()) == 0, true)
	})
}

func TestTheResultsSayWhatFollows(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := pair(w, room.Request{})
		want(w, "in a round", ada.frame().Next, "")
		ada.tap(sim.Input{Buttons: finish})
		want(w, "when full", ada.frame().Next, room.AnotherRound)
		bob.Drop()
		w.advance(tick)
		want(w, "with someone away", ada.frame().Next, room.MoreWaiting)
		w.advance(time.Minute)
		want(w, "and so it is", ada.frame().Room.Phase, room.Waiting)
		if w.edges == nil { // a cluster's rooms outlast any node
			w.hub.Drain(w.t.Context())
			w.advance(tick)
			want(w, "in a drain", ada.frame().Next, room.Shutdown)
		}
	})
}

func TestWhatAClientSendsByItselfKeepsNoSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{})
		for range 22 {
			ada.Restate(sim.Input{Aim: sim.Direction{X: 1}})
			w.advance(10 * time.Second)
		}
		want(w, "sent back", ada.heard(room.Left, "idle"), true)
	})
}

func TestAResultHasTheLatestNameOfSomeoneWhoHasGone(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r"}
		ada, rude, gone := w.join("ada", request), w.join("rude", request), w.join("gone", request)
		w.advance(30 * time.Second)
		renamed, deleted := rude.Person(), gone.Person()
		rude.Close()
		gone.Close()
		w.hub.Rename(renamed.ID, "polite")
		w.hub.Forget(deleted)
		ada.tap(sim.Input{Buttons: finish})
		result := ada.frame().Result
		want(w, "renamed", result.Standings[result.Find(renamed.ID, 0)].Name, "polite")
		want(w, "deleted", result.Standings[result.Find(deleted.ID, 0)].Name, "(deleted)")
		w.advance(time.Second)
		want(w, "in the running score", len(ada.frame().Panel.Score), 2)
	})
}
