package progress_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

var (
	monday = time.Date(2026, 3, 2, 23, 59, 0, 0, time.UTC)
	game   = sim.Game{
		Name: "darts", Modes: []sim.Mode{{Name: "solo"}, {Name: "pairs"}},
		Goals: []sim.Goal{{Name: "a", Text: "A", Mode: "pairs"}, {Name: "b", Text: "B"}, {Name: "c", Text: "C", Mode: "pairs"}},
		Bests: []sim.Best{{Name: "most", Text: "Most"}, {Name: "fast", Text: "Fastest", Stat: sim.WinSeconds}},
	}
)

// play adds a round against three bots, on a day after Monday.
func play(r *progress.Record, day int, bots sim.Level, own round.Standing) *progress.Gains {
	own.ID = 1
	result := &round.Result{Room: spec.Room{Options: spec.Options{Game: game.Name}}, Finished: true, Ended: monday.AddDate(0, 0, day), Bots: bots, FullTime: time.Minute}
	for place := 1; place <= 4; place++ {
		if place == own.Place {
			result.Standings = append(result.Standings, own)
		} else {
			result.Standings = append(result.Standings, round.Standing{Player: round.BuiltIn, Place: place})
		}
	}
	return r.Add(result, own)
}

func TestAStreakIsDaysInARow(t *testing.T) {
	for _, c := range []struct {
		days  []int
		today int
		want  string
	}{
		{nil, 0, "No streak. Play a round to start one."},
		{[]int{0, 0}, 0, "Streak: 1 day. Play tomorrow to keep it."},
		{[]int{0, 1, 2}, 3, "Streak: 3 days. Play today to keep it."},
		{[]int{0, 1, 2}, 4, "No streak (longest 3). Play a round to start one."},
		{[]int{0, 1, 3}, 3, "Streak: 1 day (longest 2). Play tomorrow to keep it."},
		{[]int{1, 2, 0}, 2, "Streak: 3 days. Play tomorrow to keep it."}, // a result that was stored late
	} {
		var r progress.Record
		for _, day := range c.days {
			play(&r, day, "", round.Standing{Place: 1})
		}
		if got := r.Report(nil, monday.AddDate(0, 0, c.today)).Streak.String(); got != c.want {
			t.Errorf("days %v, seen on %d: %s", c.days, c.today, got)
		}
	}
	var r progress.Record
	if gains := play(&r, 0, "", round.Standing{Place: 4, Left: true, Played: 6 * time.Second}); gains.Days != 0 {
		t.Error("looking in for six seconds counted as a day's play")
	}
}

func TestBotsFollowResults(t *testing.T) {
	// A round is a place, against the player's own level or the one whose letter comes first.
	for rounds, want := range map[string]sim.Level{
		"1": sim.Easy, "1 1": sim.Normal, "1 2 1": sim.Normal, "1 3 1": sim.Easy, "4 4 4 1 1": sim.Normal, "1 1 4": sim.Easy,
		"1 1 1 1 1": sim.Normal, "1 1 1 1 1 1": sim.Insane, "1 1 1 1 1 1 1 1 1 4 4": sim.Normal,
		"i1": sim.Insane, "1 1 i4 i4": sim.Normal, "1 1 e1 e1 e1 e1 e1": sim.Normal,
	} {
		var r progress.Record
		level := sim.Easy
		for each := range strings.FieldsSeq(rounds) {
			if chosen, ok := map[byte]sim.Level{'e': sim.Easy, 'i': sim.Insane}[each[0]]; ok {
				level = chosen
			}
			level = play(&r, 0, level, round.Standing{Place: int(each[len(each)-1] - '0')}).Level
		}
		if level != want {
			t.Errorf("after %s the bots are %s, want %s", rounds, level, want)
		}
	}
}

func TestEachGainIsToldOnce(t *testing.T) {
	var r progress.Record
	marks := func(most, fast int) []round.Mark {
		return []round.Mark{{Name: "most", Value: most}, {Name: "fast", Value: fast, Lowest: true}}
	}
	for _, c := range []struct {
		day  int
		own  round.Standing
		want string
	}{
		{0, round.Standing{Goals: []string{"b"}, Marks: marks(3, 40)}, "Goal: B|Most: 3, your best|Fastest: 40 s, your best|Day 1 of a streak: play again tomorrow|Next goal: C"},
		{0, round.Standing{Goals: []string{"b"}, Marks: marks(3, 41)}, "You are ready for normal bots|Next goal: C"},
		{1, round.Standing{Goals: []string{"a", "c"}, Marks: marks(2, 30)}, "Goal: A|Goal: C|Fastest: 30 s, your best (was 40 s)|Streak: 2 days in a row"},
	} {
		var texts []string
		c.own.Place = 1
		for _, line := range play(&r, c.day, sim.Easy, c.own).Lines(&game, "solo") {
			texts = append(texts, line.Text)
		}
		if got := strings.Join(texts, "|"); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAMergeKeepsTheBestOfBoth(t *testing.T) {
	var first, second progress.Record
	play(&first, 0, sim.Normal, round.Standing{Place: 1, Goals: []string{"a"}, Marks: []round.Mark{{Name: "most", Value: 9}, {Name: "fast", Value: 50, Lowest: true}}})
	play(&second, 1, sim.Easy, round.Standing{Place: 4, Goals: []string{"b"}, Marks: []round.Mark{{Name: "most", Value: 2}, {Name: "fast", Value: 20, Lowest: true}}})
	second.Merge(first)
	report := second.Report([]sim.Game{game}, monday.AddDate(0, 0, 1))
	got := fmt.Sprintf("%d %d %s %s %s %s", report.Streak.Days, report.Reached(), report.Next.Name, report.Bests[0].Shown, report.Bests[1].Shown, second.Games[game.Name].Skill.Level())
	if want := "2 2 c 9 20 s normal"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
