package simtest

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/hovershell/hovershell/sim"
)

const (
	// These fit the results of an 80-column terminal.
	longestGoal = 44
	longestBest = 30
	// figureSeconds is how long bots get to make a match report a figure.
	figureSeconds = 120
)

var startsWithNumber = regexp.MustCompile(`^-?[0-9]`)

func (p *problems) checkGoals(game sim.Game) {
	p.need(max(len(game.Goals), len(game.Bests)) <= sim.MaxGoals, "a game has at most %d Goals, and as many Bests", sim.MaxGoals)
	check := func(kind string, names map[string]bool, name, text string, longest int, mode string, stat sim.Stat) {
		p.need(word.MatchString(name), "a %s is named %q: it is stored by its name, so use one lower-case word", kind, name)
		p.needUnique(names, kind+" name", name)
		p.need(text != "" && isLine(text) && utf8.RuneCountInString(text) <= longest,
			"%s %q has the Text %q: make it one line of 1 to %d printable characters", kind, name, text, longest)
		p.need(mode == "" || slices.ContainsFunc(game.Modes, func(m sim.Mode) bool { return m.Name == mode }),
			"%s %q has the Mode %q, which is not among the Modes", kind, name, mode)
		p.need(stat != "", "%s %q has no Stat: use one such as sim.Points, or the name of a figure", kind, name)
	}
	names := map[string]bool{}
	for _, g := range game.Goals {
		check("goal", names, g.Name, g.Text, longestGoal, g.Mode, g.Stat)
		p.checkReachable(game, g)
	}
	names = map[string]bool{}
	for _, b := range game.Bests {
		check("best", names, b.Name, b.Text, longestBest, b.Mode, b.Stat)
	}
}

func (p *problems) checkReachable(game sim.Game, g sim.Goal) {
	p.need(g.AtLeast >= 0, "goal %q has AtLeast %d: it cannot be negative", g.Name, g.AtLeast)
	p.need(g.AtLeast <= 1 || g.Stat != sim.Wins && g.Stat != sim.Finishes, "goal %q asks for %d %s, and is judged on one round: leave AtLeast out", g.Name, g.AtLeast, g.Stat)
	p.need(g.Stat != sim.WinSeconds, "goal %q would ask for a slow win: sim.WinSeconds is for Bests", g.Name)
	p.need(g.Stat == sim.Kills || g.With == "" && !g.Bounced, "goal %q has With or Bounced, which only narrow sim.Kills", g.Name)
	p.need(g.Bots == "" || g.Bots.Strength() > 0, "goal %q has the Bots %q: use sim.Easy, Normal or Insane", g.Name, g.Bots)
	p.need(g.Stat != sim.MedalWon || game.Medals != nil && g.AtLeast <= int(sim.Gold), "goal %q asks for a medal that the game does not give", g.Name)
	if mode, found := modeNamed(game, g.Mode); found {
		p.need(!mode.Cooperative || g.Bots == "" && g.Stat != sim.Wins, "goal %q needs rivals, and mode %s is Cooperative: give it another Mode", g.Name, mode.Name)
	}
}

// modeNamed takes no name for the first mode, which is where players are sent for such a goal.
func modeNamed(game sim.Game, name string) (sim.Mode, bool) {
	for _, mode := range game.Modes {
		if name == "" || mode.Name == name {
			return mode, true
		}
	}
	return sim.Mode{}, false
}

// checkFigures finds the goals and bests that count a figure which is never reported.
func checkFigures(game sim.Game) (p problems) {
	check := func(kind, name, mode string, stat sim.Stat) {
		if stat.IsFigure() {
			err := reports(game, mode, string(stat))
			p.need(err == nil, "%s %q has the Stat %q, but %v", kind, name, stat, err)
		}
	}
	for _, g := range game.Goals {
		check("goal", g.Name, g.Mode, g.Stat)
	}
	for _, b := range game.Bests {
		check("best", b.Name, b.Mode, b.Stat)
	}
	return p
}

func reports(game sim.Game, modeName, figure string) (err error) {
	defer catchPanic(&err)
	settings := everySetting(game)[0]
	settings.Mode, _ = modeNamed(game, modeName)
	t := &table{Match: game.New(settings)}
	reporter, ok := t.Match.(sim.Reporter)
	if !ok {
		return errors.New("that is none of sim's, and the match is no sim.Reporter")
	}
	for seat := range min(max(game.FillTo, 2), game.Seats, cmp.Or(settings.Mode.Seats, game.Seats)) {
		t.toggle([]sim.Seat{sim.Seat(seat + 1)})
	}
	random := rand.New(rand.NewPCG(0, 0))
	for range figureSeconds * game.TickRate {
		var now tick
		if err := new(scenario).choose(&now, t, random); err != nil {
			return err
		}
		t.step(now.inputs)
		if slices.ContainsFunc(reporter.Figures(1), func(f sim.Figure) bool { return f.Name == figure && startsWithNumber.MatchString(f.Value) }) {
			return nil
		}
		if t.Over() {
			break
		}
	}
	return fmt.Errorf("no figure of that name began with a number while bots played %s", settings.Mode.Name)
}
