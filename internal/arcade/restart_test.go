package arcade_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

var (
	club  = room.Request{Room: "club"}
	melee = room.Request{Room: "club", Queue: true, Options: spec.Options{Seats: 2, BotCount: 5, Bots: sim.Insane, Map: "quarry", RoundTime: time.Minute}}
)

func onFakeClock(t *testing.T, test func(t *testing.T, s site.Site)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, site.Open(t, arcade.Config{})) })
}

func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func enter(t *testing.T, v *arcade.Visit, request room.Request) *arcade.Visit {
	t.Helper()
	site.Must(t, v.Join(request))
	pass(time.Second / 2)
	return v
}

func frameOf(v *arcade.Visit) (*room.Frame, sim.Seat) {
	_, frame, seat := v.Poll(nil)
	return frame, seat
}

// standing writes what a restart must keep: the seat, the map, the clock and everyone's score.
func standing(v *arcade.Visit) string {
	frame, seat := frameOf(v)
	text := fmt.Sprint(seat, frame.Room.Map, frame.Room.TimeLeft)
	for seat, p := range frame.Players {
		text += fmt.Sprintf(" %d:%d/%d", frame.Scores[seat].Points, p.Kills, p.Deaths)
	}
	return text
}

func TestARestartPausesARoundThatThenGoesOnToOneResult(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), melee)
		guest := enter(t, s.Arrive(site.Keyless()), melee)
		enter(t, s.Player("first"), melee)
		enter(t, s.Player("second"), melee)
		pass(30 * time.Second)
		before := [2]string{standing(ada), standing(guest)}
		kills := s.Count("SELECT count(*) FROM kills")
		site.Want(t, "any kills so far", kills > 0, true)

		s = s.Restart()
		site.Want(t, "told of the pause", site.Heard(ada, "The round is paused"), true)
		waits := room.Request{Room: "club", Queue: true}
		second := enter(t, s.Player("second"), waits)
		first := enter(t, s.Player("first"), waits)
		ada = enter(t, s.Player("ada"), club)
		pass(time.Minute)
		site.Want(t, "while one is missing", standing(ada), before[0])

		s = s.Restart() // once more, in the pause
		second, first = enter(t, s.Player(second.Person().Name), waits), enter(t, s.Player(first.Person().Name), waits)
		guest = enter(t, s.Arrive(site.Keyless()), club)
		site.Want(t, "the guest's round", standing(guest), before[1])
		frame, _ := frameOf(enter(t, s.Player("ada"), club))
		site.Want(t, "with all back", frame.Room.Phase, room.Countdown)

		pass(35 * time.Second)
		site.Want(t, "results", s.Count("SELECT count(*) FROM matches"), 1)
		site.Want(t, "people who finished", s.Count("SELECT count(*) FROM entries JOIN matches ON id = match_id WHERE finished AND NOT bot AND NOT left_early"), 2)
		site.Want(t, "deaths stored", s.Count("SELECT count(*) FROM kills"), s.Count("SELECT sum(deaths) FROM entries"))

		guest.Leave()
		pass(time.Second)
		_, seat := frameOf(first)
		_, otherSeat := frameOf(second)
		site.Want(t, "the queue kept its order", seat != sim.Nobody && otherSeat == sim.Nobody, true)

		s = s.Restart()
		pass(3 * time.Minute)
		site.Want(t, "results after another restart", s.Count("SELECT count(*) FROM matches"), 1)
		site.Want(t, "rooms left to go on", s.Count("SELECT count(*) FROM room_logs"), 0)
	})
}

func TestARoundThatCannotGoOnIsStoredCutShortOnce(t *testing.T) {
	otherRules := tanks.Game()
	otherRules.New = func(settings sim.Settings) sim.Match {
		settings.Seed++
		return tanks.Game().New(settings)
	}
	otherGame := tanks.Game()
	otherGame.Name = "hovercraft"
	for name, restart := range map[string]func(*testing.T, site.Site) site.Site{
		"nobody returns":         func(_ *testing.T, s site.Site) site.Site { return s.Restart() },
		"the rules have changed": func(_ *testing.T, s site.Site) site.Site { return s.RestartWith(otherRules) },
		"the game is gone":       func(_ *testing.T, s site.Site) site.Site { return s.RestartWith(otherGame) },
		"killed in the pause":    func(_ *testing.T, s site.Site) site.Site { return s.Restart().Crash() },
		"killed after the pause": func(t *testing.T, s site.Site) site.Site {
			s = s.Restart()
			enter(t, s.Player("ada"), room.Request{})
			pass(10 * time.Second)
			return s.Crash()
		},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, s site.Site) {
				enter(t, s.Player("ada"), room.Request{})
				pass(20 * time.Second)
				s = restart(t, s)
				pass(2*time.Minute + time.Second)
				for range 2 {
					site.Want(t, "rounds", s.Count("SELECT count(*) FROM matches"), 1)
					site.Want(t, "ada's, cut short and unrated", s.Count("SELECT count(*) FROM match_results WHERE name = 'ada' AND NOT finished AND NOT rated"), 1)
					site.Want(t, "left to go on", s.Count("SELECT count(*) FROM room_logs"), 0)
					s = s.Restart()
					pass(time.Second)
				}
			})
		})
	}
}

func TestARoomKeepsItsOwnerDoorAndScoreOverACrash(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), room.Request{Room: "club", Options: spec.Options{Mode: "teams", Seats: 3, Bots: room.NoBots, RoundTime: 5 * time.Second}})
		enter(t, s.Player("bob"), club)
		guest := enter(t, s.Arrive(site.Keyless()), club)
		pass(10 * time.Second)
		s.Player("troll")
		for _, line := range []string{"/kick troll", "/kick " + guest.Person().Name, "/lock", "/set time 2m"} {
			site.Must(t, s.Say(ada, line))
		}
		pass(time.Second)
		frame, _ := frameOf(ada)
		shown := func(f *room.Frame) string {
			text := fmt.Sprint(f.Panel.Next, f.Panel.Owner, f.Panel.Locked, f.Panel.KeptOut, f.Panel.Rounds)
			for _, total := range f.Panel.Score {
				total.ID = max(total.ID, 0)
				text += fmt.Sprint(total)
			}
			return text
		}
		before := shown(frame)
		site.Want(t, "rows of the score", len(frame.Panel.Score), 3)

		s = s.Crash()
		site.Refused(t, s.Player("troll").Join(club), "kept_out", "kicked")
		site.Refused(t, s.Arrive(site.Keyless()).Join(club), "kept_out", "guests from there")
		site.Refused(t, s.Player("eve").Join(club), "locked", "locked")
		frame, _ = frameOf(enter(t, s.Player("bob"), club))
		site.Want(t, "the room", shown(frame), before)
		site.Want(t, "in the view", s.Count("SELECT round_seconds FROM named_rooms WHERE name = 'club' AND owner = 'ada' AND locked"), 120)
	})
}

func TestResultsAreForThoseWhoPlayedThereAndForAdmins(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		duel := room.Request{Room: "club", Options: spec.Options{Seats: 2, Bots: room.NoBots, RoundTime: 5 * time.Second}}
		ada, bob, eve := enter(t, s.Player("ada"), duel), enter(t, s.Player("bob"), club), s.Player("eve")
		pass(10 * time.Second)
		site.Want(t, "rounds", s.Count("SELECT count(*) FROM matches"), 1)
		players := func(v *arcade.Visit, admin bool) (string, error) {
			rounds, err := s.Reports.Rounds(t.Context(), "Club", "", v.Person().ID, admin)
			var names []string
			for line := range strings.Lines(stats.RoundsCSV(rounds)) {
				names = append(names, strings.Split(line, ",")[7])
			}
			return strings.Join(names, " "), err
		}
		for v, admin := range map[*arcade.Visit]bool{ada: false, bob: false, eve: true} {
			names, err := players(v, admin)
			site.Must(t, err)
			site.Want(t, "names", names, "name ada bob")
		}
		site.Refused(t, site.Err(players(eve, false)), "not_found", "that you have played in")
		site.Refused(t, site.Err(players(s.Arrive(site.Keyless()), false)), "guest", "guest")

		// A later room of that name is another room.
		ada.Leave()
		bob.Leave()
		pass(8 * 24 * time.Hour)
		enter(t, eve, duel)
		enter(t, s.Player("kim"), club)
		pass(10 * time.Second)
		site.Want(t, "rounds", s.Count("SELECT count(*) FROM matches"), 2)
		for v, wanted := range map[*arcade.Visit]string{bob: "name ada bob", eve: "name eve kim"} {
			names, err := players(v, false)
			site.Must(t, err)
			site.Want(t, "names", names, wanted)
		}
	})
}
