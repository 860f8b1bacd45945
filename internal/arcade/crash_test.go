package arcade_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

const (
	storedKills  = "SELECT count(*) FROM kills WHERE match_id = (SELECT min(id) FROM matches)"
	resultDeaths = "SELECT sum(deaths) FROM entries WHERE match_id = (SELECT min(id) FROM matches)"
)

var brawl = room.Request{Room: "club", Options: spec.Options{BotCount: 7, Bots: sim.Insane, Map: "quarry", RoundTime: 25 * time.Second}}

// expectOneWholeRound waits out the countdown and what is left of the first round.
func expectOneWholeRound(t *testing.T, s site.Site, left time.Duration) {
	t.Helper()
	pass(left + 5*time.Second)
	site.Want(t, "finished rounds", s.Count("SELECT count(*) FROM matches WHERE finished"), 1)
	site.Want(t, "all rounds", s.Count("SELECT count(*) FROM matches"), 1)
	site.Want(t, "any kills", s.Count(storedKills) > 0, true)
	site.Want(t, "deaths stored", s.Count(storedKills), s.Count(resultDeaths))
	site.Want(t, "players whose kills differ", s.Count(`
		SELECT count(*) FROM entries e WHERE player IS NOT NULL AND (
			kills <> (SELECT count(*) FROM kills WHERE match_id = e.match_id AND killer = e.player) OR
			deaths <> (SELECT count(*) FROM kills WHERE match_id = e.match_id AND victim = e.player))`), 0)
}

func TestAfterACrashAtAnyMomentTheRoundGoesOnAndItsKillsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 6 {
		at := 4*time.Second + time.Duration(random.Int64N(int64(20*time.Second)))
		t.Run(at.String(), func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, s site.Site) {
				ada := enter(t, s.Player("ada"), brawl)
				pass(at)
				before, _ := frameOf(ada)
				after := s.Fork()
				s.Hub.Close("")

				watcher := enter(t, after.Arrive(site.Keyless()), room.Request{Room: "club", Watch: true})
				paused, _ := frameOf(watcher)
				site.Want(t, "paused in the same round", fmt.Sprint(paused.Room.Paused, paused.Round), fmt.Sprint(true, before.Round))
				if lost := paused.Room.TimeLeft - before.Room.TimeLeft; lost < 0 || lost > 2*time.Second {
					t.Errorf("the round went back by %v", lost)
				}

				// Other inputs give the lost ticks another course.
				enter(t, after.Player("ada"), club).Input(sim.Input{Move: sim.Direction{X: 1}, Buttons: sim.Fire})
				expectOneWholeRound(t, after, paused.Room.TimeLeft)
			})
		})
	}
}

func TestACrashInTheResultsStoresTheRoundOnce(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), brawl)
		for frame, _ := frameOf(ada); frame.Room.Phase != room.Results; frame, _ = frameOf(ada) {
			pass(time.Second / 30)
		}
		pass(time.Second / 5)
		after := s.Fork()
		s.Hub.Close("")
		frame, _ := frameOf(enter(t, after.Player("ada"), club))
		site.Want(t, "the round, and those in the running score", fmt.Sprint(frame.Round, frame.Panel.Rounds), "2 1")
		expectOneWholeRound(t, after, 0)
	})
}

func TestWhileTheDatabaseIsLockedNoKillIsStoredThatALogLacks(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), brawl)
		pass(4 * time.Second)
		unlock := s.LockDatabase()
		pass(12 * time.Second)
		site.Want(t, "the outage is known", s.Health() != nil, true)
		during := s.Fork()
		unlock()
		pass(3 * time.Second)
		before, _ := frameOf(ada)
		after := s.Fork()
		s.Hub.Close("")

		enter(t, after.Player("ada"), club)
		enter(t, during.Player("ada"), club)
		expectOneWholeRound(t, after, before.Room.TimeLeft+time.Second)
		after.Hub.Close("")
		expectOneWholeRound(t, during, 14*time.Second)
	})
}

func TestARoomsLogHoldsNoChatAndNoAccountsName(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), club)
		site.Must(t, s.Say(ada, "between ourselves"))
		mallory := enter(t, s.Player("mallory"), club)
		pass(2 * time.Second)
		site.Want(t, "mallory is in the log", s.Count(fmt.Sprintf("SELECT count(*) FROM room_logs WHERE instr(entry, 'player %d')", mallory.Person().ID)) > 0, true)
		site.Want(t, "entries with her name", s.Count("SELECT count(*) FROM room_logs WHERE instr(entry, 'mallory')"), 0)
		site.Want(t, "entries with the line", s.Count("SELECT count(*) FROM room_logs WHERE instr(entry, 'ourselves')"), 0)
	})
}

func TestARoomThatOnlyWaitsWritesNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		enter(t, s.Player("ada"), room.Request{Room: "club", Options: spec.Options{Bots: room.NoBots}})
		pass(2 * time.Second)
		entries := s.Count("SELECT max(id) FROM room_logs")
		pass(time.Minute)
		site.Want(t, "the last entry", s.Count("SELECT max(id) FROM room_logs"), entries)
	})
}

func TestARoundIsPausedThatHasOnlyJustBegun(t *testing.T) {
	otherRules := tanks.Game()
	otherRules.New = func(settings sim.Settings) sim.Match {
		settings.Seed++
		return tanks.Game().New(settings)
	}
	for name, game := range map[string]sim.Game{"the same rules": tanks.Game(), "other rules": otherRules} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, s site.Site) {
				enter(t, s.Player("ada"), brawl)
				pass(4 * time.Second) // a kill so far waits to be stored, since she might still leave for free

				s = s.RestartWith(game)
				site.Want(t, "paused", s.Hub.Rooms()[0].Paused, name == "the same rules")
				pass(2*time.Minute + time.Second)
				site.Want(t, "ada's, cut short", s.Count("SELECT count(*) FROM match_results WHERE name = 'ada' AND NOT finished"), 1)
				site.Want(t, "deaths stored", s.Count(storedKills), s.Count(resultDeaths))
			})
		})
	}
}

func TestARoomForgetsAnAccountThatWasDeletedJustBeforeACrash(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		gone := enter(t, s.Player("mallory"), club)
		enter(t, s.Player("ada"), club)
		enter(t, s.Player("bob"), club)
		pass(8 * time.Second)
		site.Must(t, s.Store.Delete(t.Context(), gone.Person().ID)) // and no room is told
		after := s.Fork()
		s.Hub.Close("")

		ada := enter(t, after.Player("ada"), club)
		pass(time.Second)
		frame, _ := frameOf(ada)
		var names []string
		for _, p := range frame.Panel.People {
			names = append(names, p.Name)
		}
		slices.Sort(names)
		site.Want(t, "the seats", strings.Join(names, " "), "(deleted) ada bob")
		site.Want(t, "the owner", frame.Panel.Owner, spec.Someone{})
		after.Hub.Close("")
	})
}

func TestARoundThatItsPlayersHaveLeftIsStoredAtTheStop(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), room.Request{})
		enter(t, s.Player("eve"), room.Request{Watch: true})
		pass(20 * time.Second)
		ada.Leave()
		pass(time.Second)
		s.Hub.Close("bye")
		site.Must(t, s.Store.Flush(t.Context()))
		site.Want(t, "ada's rounds", s.Count("SELECT count(*) FROM match_results WHERE name = 'ada'"), 1)
	})
}
