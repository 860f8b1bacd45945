package tui

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
)

// withCup has so many enter olga's cup and hang up, and returns her terminal on its page.
func (w *world) withCup(plan bracket.Plan, entrants int) *player {
	w.Helper()
	olga, names := w.member("olga"), []string{"ada", "bob", "margaret_ham", "李小龙", "cy"}
	plan.Name = "cup"
	w.must(request.CreateTournament.Do(w.Context(), olga, plan))
	for i := range entrants {
		name := names[i%len(names)]
		if i >= len(names) {
			name += fmt.Sprint(i + 1)
		}
		visit := w.member(name)
		w.must(request.EnterTournament.Do(w.Context(), visit, "cup"))
		visit.Close()
	}
	w.pass(time.Second)
	return w.connect(olga, Terminal{}, request.Screen{Tournament: "cup"})
}

func TestBracketScreens(t *testing.T) {
	for name, test := range map[string]struct {
		plan               bracket.Plan
		entrants, forfeits int
	}{
		"knockout":    {bracket.Plan{}, 11, 1},
		"knockout-64": {bracket.Plan{BestOf: 3}, 64, 0},
		"heats":       {bracket.Plan{Options: spec.Options{Game: "snakes", Seats: 4}}, 15, 1},
		"league":      {bracket.Plan{Format: bracket.League}, 40, 0},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				olga := w.withCup(test.plan, test.entrants)
				if test.entrants == bracket.MaxEntrants {
					olga.golden("tournament-entries")
				}
				w.must(request.OrderTournament.Do(w.Context(), olga.visit, &protocol.OrderTournament{Tournament: "cup", Order: "start"}))
				w.pass(2*time.Second + time.Duration(test.forfeits)*time.Minute)
				olga.golden("tournament-" + name)
				for _, size := range []Size{{200, 60}, {40, 10}, {80, 24}} {
					olga.resize(size.Width, size.Height)
					olga.press(down, right, right, right, right, right, right, up, left, down)
				}
				olga.sees("Match ", "Esc back")
			})
		})
	}
}

func TestACupIsMadeEnteredAndRunFromTheMenus(t *testing.T) {
	inWorld(t, func(w *world) {
		olga := w.menu("olga")
		olga.choose("Play together", "Tournaments")
		olga.choose("Organise a tournament")
		olga.press("cup")
		olga.golden("tournament-form")
		olga.press(enter)
		olga.sees("open, 0 entrants", "tournament play cup")

		var players []*player
		for _, name := range []string{"ada", "bob", "cy"} {
			p := w.menu(name)
			p.choose("Play together", "Tournaments")
			p.choose("cup")
			p.choose("Enter")
			p.sees("You have entered")
			players = append(players, p)
		}
		ada, bob, cy := players[0], players[1], players[2]
		cy.press(esc, esc) // an entrant is fetched from any page
		olga.choose("Start it")
		olga.choose("Start it")
		w.pass(time.Second)
		cy.sees("A match of cup", "2 of its 2 players are here", "you play bob")
		ada.sees("You are through")
		ada.press("v")
		w.pass(5 * time.Second)
		if info, _ := ada.visit.Room(); info.Name != "cup.2" {
			w.Fatalf("ada watches %q", info.Name)
		}

		olga.press(enter)
		olga.choose("Say who won this match")
		olga.choose("cy")
		w.pass(time.Second)
		bob.sees("You are out", "cy wins by the organiser's ruling")
		ada.sees("you play cy")
		olga.press(enter)
		olga.choose("Drop an entrant")
		olga.choose("ada")
		w.pass(2 * time.Second)
		cy.sees("You have won!", "won by cy")
		olga.press(enter)
		olga.choose("Export the rounds")
		olga.sees("ssh play.example.com results cup --tournament --csv")

		bob.press(esc)
		bob.sees("Play tanks")
	})
}

func TestAnEntrantBetweenMatchesIsToldHowToComeBack(t *testing.T) {
	inWorld(t, func(w *world) {
		olga := w.withCup(bracket.Plan{}, 0)
		olga.choose("Enter")
		w.arcade.Hub.Close("Shutting down.")
		<-olga.done
		if want := "Shutting down.\nCome back with: ssh -t play.example.com tournament play cup"; olga.farewell != want {
			w.Errorf("the farewell is %q", olga.farewell)
		}
	})
}

func TestAnOpenCupsOptionsAreChangedInItsForm(t *testing.T) {
	inWorld(t, func(w *world) {
		olga := w.withCup(bracket.Plan{BestOf: 3, Options: spec.Options{RoundTime: time.Minute}}, 2)
		olga.sees("tanks ffa, knockout, best of 3, 1:00 rounds")
		olga.choose("Change the options")
		olga.press(right, down, right, enter)
		olga.sees("snakes", "league, best of 3, 1:00 rounds", "open, 2 entrants")
	})
}

func TestAnOrganiserWhoPlaysCountsDownANoShowAndPausesFromTheMatch(t *testing.T) {
	inWorld(t, func(w *world) {
		olga := w.withCup(bracket.Plan{}, 1)
		olga.choose("Enter")
		olga.choose("Start it")
		olga.press(enter) // one too many, which answers no
		olga.sees("open, 2 entrants")
		olga.choose("Start it")
		olga.choose("Start it")
		w.pass(15 * time.Second)
		olga.sees("1 of its 2 players is here", "Whoever has not come in 0:4")
		w.pass(20 * time.Second)
		olga.sees("Whoever has not come in 0:2")

		w.member("ada")
		w.pass(10 * time.Second)
		olga.press(esc)
		olga.choose("Bracket and orders")
		olga.sees("Match 1, final: in play")
		olga.press(enter, enter)
		olga.sees("Match 1, final: in play", "final")
		olga.press(enter)
		olga.choose("Pause")
		olga.sees("paused")
		olga.press(esc)
		if info, _ := olga.visit.Room(); info.Phase != room.Playing {
			w.Fatalf("olga is in %+v", info)
		}
		olga.press(esc)
		olga.choose("Bracket and orders")
		olga.press(enter)
		olga.choose("Say who won this match")
		olga.choose("ada")
		w.pass(time.Second)
		olga.sees("ruled★", "won by ada")
	})
}
