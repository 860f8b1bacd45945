package simtest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/sim"
)

// A spoilt parlour does more than it should, after each call that has a function here.
type spoilt struct {
	*parlour.Match
	paint  func(m *parlour.Match, viewer sim.Seat, scene *sim.Scene)
	ask    func(m *parlour.Match, q *sim.Question)
	advise func(m *parlour.Match, a *sim.Answer)
	answer func(a sim.Answer)
	stays  bool
}

func (s spoilt) game() sim.Game {
	game, _ := parlour.Game()
	sound := game.New
	game.New = func(settings sim.Settings) sim.Match {
		s := s
		s.Match = sound(settings).(*parlour.Match)
		return s
	}
	return game
}

func (s spoilt) Paint(scene *sim.Scene) {
	s.Match.Paint(scene)
	if s.paint != nil {
		s.paint(s.Match, sim.Nobody, scene)
	}
}

func (s spoilt) PaintFor(seat sim.Seat, scene *sim.Scene) {
	s.Match.PaintFor(seat, scene)
	if s.paint != nil {
		s.paint(s.Match, seat, scene)
	}
}

func (s spoilt) Ask(seat sim.Seat) sim.Question {
	q := s.Match.Ask(seat)
	if q.Text != "" && s.ask != nil {
		s.ask(s.Match, &q)
	}
	return q
}

func (s spoilt) BotAnswer(seat sim.Seat, level sim.Level) sim.Answer {
	a := s.Match.BotAnswer(seat, level)
	if s.advise != nil {
		s.advise(s.Match, &a)
	}
	return a
}

func (s spoilt) Answer(seat sim.Seat, a sim.Answer) {
	s.Match.Answer(seat, a)
	if s.answer != nil {
		s.answer(a)
	}
}

func (s spoilt) Leave(seat sim.Seat) {
	if !s.stays {
		s.Match.Leave(seat)
	}
}

func changeSecret(match sim.Match, seat sim.Seat) { match.(spoilt).Secrets[seat]++ }

func TestASoundGameOfTurnsPasses(t *testing.T) {
	Run(t, spoilt{}.game())
	Secrets(t, spoilt{}.game(), changeSecret)
}

// seenBy spoils the scene of one viewer.
func seenBy(viewer sim.Seat, spoil func(*parlour.Match, *sim.Scene)) spoilt {
	return spoilt{paint: func(m *parlour.Match, seat sim.Seat, scene *sim.Scene) {
		if seat == viewer {
			spoil(m, scene)
		}
	}}
}

func TestAFlawInViewsOrTurnsIsNamed(t *testing.T) {
	asking := func(spoil func(*sim.Question)) spoilt {
		return spoilt{ask: func(_ *parlour.Match, q *sim.Question) { spoil(q) }}
	}
	for want, s := range map[string]spoilt{
		"for seat 2, the board is 99": seenBy(2, func(_ *parlour.Match, s *sim.Scene) { s.Board.Reset(99, 4, nil) }),
		"off the board":               seenBy(2, func(_ *parlour.Match, s *sim.Scene) { s.Labels[0].X = -1 }),
		"a label has the Text":        seenBy(0, func(_ *parlour.Match, s *sim.Scene) { s.Labels[0].Text = "a\nb" }),
		"use at most 256":             seenBy(0, func(_ *parlour.Match, s *sim.Scene) { s.Labels = make([]sim.Label, 257) }),
		"nor may PaintFor or Ask":     seenBy(2, func(m *parlour.Match, _ *sim.Scene) { m.Secrets[2]++ }),
		"offer at most 64":            asking(func(q *sim.Question) { q.Choices = make([]string, 65) }),
		"an empty choice":             asking(func(q *sim.Question) { q.Choices = []string{""} }),
		"the Limit 30ns":              asking(func(q *sim.Question) { q.Limit = 30 }),
		"have no Text":                asking(func(q *sim.Question) { q.Text = "" }),
		"at most 80 characters":       asking(func(q *sim.Question) { q.Text = strings.Repeat("語", 81) }),
		"give one of its choices":     {advise: func(_ *parlour.Match, a *sim.Answer) { a.Choice = 3 }},
		"nor may BotAnswer":           {advise: func(m *parlour.Match, _ *sim.Answer) { m.Secrets[1]++ }},
		"pass on the turn":            {stays: true},
		"the game panicked": {answer: func(a sim.Answer) {
			if _, err := strconv.Atoi(a.Line); a.Line != "" && err != nil {
				panic(err)
			}
		}},
	} {
		game := s.game()
		if err := checkPlay(game, everySetting(game)[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestALeakIsNamed(t *testing.T) {
	for want, s := range map[string]spoilt{
		"seat 1 changed the Scene.Scores of the spectators": seenBy(0, func(m *parlour.Match, s *sim.Scene) { s.Scores[1].Status = fmt.Sprint(m.Secrets[1]) }),
		"seat 1 changed the Scene.Board of seat 2":          seenBy(2, func(m *parlour.Match, s *sim.Scene) { s.Board.Pixels[0] = uint8(m.Secrets[1] % 2) }),
		"seat 3 changed the Scene.Entities of seat 1":       seenBy(1, func(m *parlour.Match, s *sim.Scene) { s.Entities = []sim.Entity{{Flags: m.Secrets[3]}} }),
		"seat 2 changed the Question of seat 1":             {ask: func(m *parlour.Match, q *sim.Question) { q.Text += fmt.Sprint(m.Secrets[2]) }},
		"nothing was checked":                               {paint: func(_ *parlour.Match, _ sim.Seat, s *sim.Scene) { s.Labels = nil }},
	} {
		game := s.game()
		if err := checkSecrets(game, everySetting(game)[0], changeSecret); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}
