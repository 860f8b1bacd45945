package rating_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

type who struct{ round.Standing }

func player(id int64, place int) who {
	return who{round.Standing{Player: round.Player{ID: id}, Place: place}}
}

func (w who) bot() who             { w.Bot = true; return w }
func (w who) on(team sim.Team) who { w.Team = team; return w }
func (w who) came(second int) who  { w.Arrived = time.Duration(second) * time.Second; return w }
func (w who) losing() who          { w.Losing = true; return w }

func (w who) left(second int) who {
	w.Left, w.LeftAt = true, time.Duration(second)*time.Second
	w.Played = w.LeftAt - w.Arrived
	return w
}

// resultOf is a finished round of three minutes, in a rated room.
func resultOf(players ...who) *round.Result {
	result := &round.Result{Room: spec.Room{Listed: true, Rated: true}, Finished: true, FullTime: 3 * time.Minute}
	for _, p := range players {
		result.Standings = append(result.Standings, p.Standing)
	}
	return result
}

// describe gives each player's reason, or their duels as outcome and rival's ID.
func describe(result *round.Result) string {
	var words []string
	for _, stake := range rating.Judge(result) {
		word := string(stake.Unrated)
		for _, duel := range stake.Duels {
			word += fmt.Sprintf("%c%d", "<=>"[duel.Outcome+1], result.Standings[duel.Rival].ID)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestWhoIsRated(t *testing.T) {
	ann, bob, cat := player(1, 1), player(2, 2), player(3, 3)
	cutShort := func(r *round.Result) { r.Finished = false }
	for name, c := range map[string]struct {
		players []who
		adjust  func(*round.Result)
		want    string
	}{
		"by place":                   {[]who{ann, bob, cat}, nil, ">2>3 <1>3 <1<2"},
		"a draw":                     {[]who{ann, player(2, 1)}, nil, "=2 =1"},
		"a private room":             {[]who{ann, bob}, func(r *round.Result) { r.Room = spec.Room{} }, "private private"},
		"options of its own":         {[]who{ann, bob}, func(r *round.Result) { r.Room.Rated = false }, "custom custom"},
		"guests and built-in bots":   {[]who{ann, player(-1, 2), player(0, 3).bot()}, nil, "no_rival guest built_in"},
		"bots only against bots":     {[]who{ann, bob.bot(), cat.bot()}, nil, "no_rival >3 <2"},
		"not against teammates":      {[]who{ann.on(sim.Blue), player(3, 1).on(sim.Blue), bob.on(sim.Red)}, nil, ">2 >2 <1<3"},
		"at half time":               {[]who{ann, bob.came(90)}, nil, ">2 <1"},
		"after half time":            {[]who{ann, bob.came(91)}, nil, "no_rival late"},
		"a late winner":              {[]who{ann.came(173), bob, cat}, nil, "late >3 <2"},
		"late to a short race":       {[]who{ann, bob.came(15)}, func(r *round.Result) { r.FullTime = 25 * time.Second }, "no_rival late"},
		"leaving after 20 s":         {[]who{ann, bob.left(21)}, nil, ">2 <1"},
		"leaving within 20 s":        {[]who{ann, bob.left(20)}, nil, "no_rival left_early"},
		"20 s of one's own play":     {[]who{ann, bob.came(60).left(75)}, nil, "no_rival left_early"},
		"leaving a game nearly lost": {[]who{ann, bob.left(15).losing()}, nil, ">2 <1"},
		"the winner leaves later":    {[]who{ann.left(65), bob.left(60)}, cutShort, ">2 <1"},
		"both leave together":        {[]who{ann.left(60), player(2, 1).left(60)}, cutShort, "=2 =1"},
		"a rival who came later":     {[]who{ann.came(40), bob, cat.left(30)}, nil, ">2 <1>3 <2"},
		"a rival who left sooner":    {[]who{ann, bob.left(60), cat.left(10)}, nil, ">2 <1 left_early"},
		"cut short":                  {[]who{ann, bob}, cutShort, "cut_short cut_short"},
		"cut short after a leaver":   {[]who{ann, bob, cat.left(30)}, cutShort, ">3 >3 <1<2"},
	} {
		result := resultOf(c.players...)
		if c.adjust != nil {
			c.adjust(result)
		}
		if got := describe(result); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		for _, stake := range rating.Judge(result) {
			if stake.Unrated != rating.BuiltIn && (stake.Label() == "" || stake.Explain() == "") {
				t.Errorf("%s: no words for %+v", name, stake)
			}
		}
	}
}
