package simtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// dots is a sound little game, which each test spoils in one way.
type dots struct {
	flaw
	seated  sim.BySeat[bool]
	points  int
	palette []sim.Color
}

type flaw struct {
	step  func(*dots, *sim.BySeat[sim.Input]) []sim.Kill
	bot   func(*dots)
	paint func(*dots, *sim.Scene)
}

func (d *dots) Join(seat sim.Seat)  { d.seated[seat] = true }
func (d *dots) Leave(seat sim.Seat) { d.seated[seat] = false }
func (d *dots) Over() bool          { return false }

func (d *dots) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	d.points += int(inputs[1].Move.X)
	if d.step == nil {
		return nil
	}
	return d.step(d, inputs)
}

func (d *dots) Bot(sim.Seat, sim.Level) sim.Input {
	if d.bot != nil {
		d.bot(d)
	}
	return sim.Input{Move: sim.Direction{X: 1}}
}

func (d *dots) Paint(scene *sim.Scene) {
	scene.Board.Reset(4, 4, d.palette)
	for seat, seated := range d.seated {
		scene.Scores[seat] = sim.Score{Alive: seated, Points: d.points}
	}
	if d.paint != nil {
		d.paint(d, scene)
	}
}

func dotsWith(f flaw) sim.Game {
	return sim.Game{
		Name: "dots", Summary: "Dots", TickRate: 10, Seats: 2, RoundTime: time.Minute,
		Modes: []sim.Mode{{Name: "open", Goal: "Win."}}, Controls: sim.Turns(),
		New: func(sim.Settings) sim.Match { return &dots{flaw: f, palette: []sim.Color{{Glyph: ' '}}} },
	}
}

func TestASoundGamePasses(t *testing.T) { Run(t, dotsWith(flaw{})) }

func TestAFlawInTheDescriptionIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(*sim.Game){
		"lower-case letters":     func(g *sim.Game) { g.Name = "My Game" },
		"one line":               func(g *sim.Game) { g.Summary = "a\nb" },
		"TickRate is 0":          func(g *sim.Game) { g.TickRate = 0 },
		"Seats is 9":             func(g *sim.Game) { g.Seats = 9 },
		"FillTo is 3":            func(g *sim.Game) { g.FillTo = 3 },
		"RoundTime is 180ns":     func(g *sim.Game) { g.RoundTime = 180 },
		"Modes is empty":         func(g *sim.Game) { g.Modes = nil },
		"nobody could play":      func(g *sim.Game) { g.Controls = nil },
		`"open" is used twice`:   func(g *sim.Game) { g.Modes = append(g.Modes, g.Modes[0]) },
		"after --map":            func(g *sim.Game) { g.Maps = []sim.Map{{Name: "Big One"}} },
		"kept for Ready":         func(g *sim.Game) { g.Controls[0].Keys = []string{"r"} },
		`has the key "enter"`:    func(g *sim.Game) { g.Controls[0].Keys = []string{"enter"} },
		`key "a" is used twice`:  func(g *sim.Game) { g.Controls[0].Keys = []string{"a"} },
		"give it a Button":       func(g *sim.Game) { g.Controls[0].Kind = sim.Press },
		`has the Kind "squeeze"`: func(g *sim.Game) { g.Controls[0].Kind = "squeeze" },
		"name of a built-in":     func(g *sim.Game) { g.Options = []sim.Option{{Name: "seats"}} },
		`has the Default "9"`: func(g *sim.Game) {
			g.Options = []sim.Option{{Name: "dots", Label: "Dots", Kind: sim.Number, Max: 5, Default: "9"}}
		},
		"quotes {spots}": func(g *sim.Game) {
			g.Modes[0].Goal, g.Options = "Eat {spots}.", []sim.Option{{Name: "dots", Label: "Dots", Kind: sim.Switch, Default: "on"}}
		},
	} {
		game := dotsWith(flaw{})
		spoil(&game)
		if got := checkDescription(game); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("want one problem with %q, got %q", want, got)
		}
	}
}

func TestAFlawInPlayIsNamed(t *testing.T) {
	painting := func(spoil func(*sim.Scene)) flaw { return flaw{paint: func(_ *dots, s *sim.Scene) { spoil(s) }} }
	killing := func(kills ...sim.Kill) flaw {
		return flaw{step: func(*dots, *sim.BySeat[sim.Input]) []sim.Kill { return kills }}
	}
	shared := 0
	for want, f := range map[string]flaw{
		"shared between matches":    painting(func(s *sim.Scene) { shared++; s.Scores[1].Points = shared }),
		"Bot must not touch":        {bot: func(d *dots) { d.points++ }},
		"Paint must change nothing": {paint: func(d *dots, _ *sim.Scene) { d.points++ }},
		"index out of range": {step: func(d *dots, in *sim.BySeat[sim.Input]) []sim.Kill {
			d.points += []int{0, 1, 2}[in[1].Move.X+1]
			return nil
		}},
		"must call Board.Reset":     painting(func(s *sim.Scene) { s.Board.Reset(60, 4, nil) }),
		"the palette has 1 colours": painting(func(s *sim.Scene) { s.Board.Set(0, 0, 1) }),
		"printable ASCII":           painting(func(s *sim.Scene) { s.Board.Palette[0].Glyph = 0 }),
		"a palette changed":         painting(func(s *sim.Scene) { s.Board.Palette[0].RGB++ }),
		"Leave must remove":         painting(func(s *sim.Scene) { s.Scores[1].Alive = true }),
		"a pixel of the board":      painting(func(s *sim.Scene) { s.Scores[1].X = 4 }),
		"from 0 to MaxHealth":       painting(func(s *sim.Scene) { s.Scores[1].Health = 1 }),
		"one character a tile":      painting(func(s *sim.Scene) { s.Terrain.Tiles = "#" }),
		"never reuse one":           painting(func(s *sim.Scene) { s.Entities = []sim.Entity{{Kind: "a"}, {Kind: "b"}} }),
		"the Victim 3":              killing(sim.Kill{Victim: 3}),
		"the Killer 3":              killing(sim.Kill{Killer: 3, Victim: 1}),
		"its own Killer":            killing(sim.Kill{Killer: 1, Victim: 1}),
		"died twice":                killing(sim.Kill{Victim: 1}, sim.Kill{Victim: 1}),
	} {
		game := dotsWith(f)
		if err := checkPlay(game, everySetting(game)[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestBothEndsOfAnOptionsRangeArePlayed(t *testing.T) {
	game := dotsWith(flaw{})
	game.Options = []sim.Option{{Name: "dots", Kind: sim.Number, Min: 1, Max: 5, Default: "3"}, {Name: "walls", Kind: sim.Switch, Default: "on"}}
	var played []sim.OptionValues
	for _, settings := range everySetting(game) {
		played = append(played, settings.Options)
	}
	if !slices.Equal(slices.Compact(played), []sim.OptionValues{"", "dots=1", "dots=5", "walls=off"}) {
		t.Errorf("played %q", played)
	}
}
