// Package parlour is a game for tests of secrets, turns and typed lines. Players
// take turns to score a point, say a line or end the round.
package parlour

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// The choices of a turn.
const (
	Score = iota
	Say
	Finish
)

// Limit is that of a turn in the mode "timed". In "busy" the match goes on meanwhile.
const Limit = 30 * time.Second

// Game returns the game, and a count of the calls of Step and Paint in all its rounds.
func Game() (sim.Game, *atomic.Int64) {
	calls := new(atomic.Int64)
	return sim.Game{
		Name: "parlour", Summary: "Take turns", TickRate: 10, Seats: 3, FillTo: 2,
		Modes: []sim.Mode{{Name: "calm", Goal: "Score."}, {Name: "timed", Goal: "Score."}, {Name: "busy", Goal: "Score."}},
		New: func(settings sim.Settings) sim.Match {
			m := &Match{mode: settings.Mode.Name, calls: calls, turn: 1}
			for seat := range m.Secrets {
				m.Secrets[seat] = settings.Rand(uint64(seat)).Uint32()
			}
			return m
		},
	}, calls
}

// A Match is one round. A seat sees its secret after the word 秘密.
type Match struct {
	Secrets sim.BySeat[uint32]

	mode         string
	calls        *atomic.Int64
	seated       sim.BySeat[bool]
	points       sim.BySeat[int]
	turn         sim.Seat
	typing, over bool
	news         string
}

var palette = []sim.Color{{Glyph: ' '}}

// Join implements [sim.Match].
func (m *Match) Join(seat sim.Seat) { m.seated[seat], m.points[seat] = true, 0 }

// Leave implements [sim.Match].
func (m *Match) Leave(seat sim.Seat) { m.seated[seat] = false }

// Over implements [sim.Match].
func (m *Match) Over() bool { return m.over }

// Bot implements [sim.Match].
func (*Match) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }

// Step implements [sim.Match].
func (m *Match) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	m.calls.Add(1)
	for i := 0; i < sim.MaxSeats && !m.seated[m.turn]; i++ {
		m.turn, m.typing = m.turn%sim.MaxSeats+1, false
	}
	return nil
}

// Paint implements [sim.Match].
func (m *Match) Paint(scene *sim.Scene) {
	m.calls.Add(1)
	scene.Board.Reset(40, 20, palette)
	scene.Labels = append(scene.Labels, sim.Label{X: 20, Y: 12, Text: m.news})
	for seat, points := range m.points {
		scene.Scores[seat].Points = points
	}
}

// PaintFor implements [sim.Viewer].
func (m *Match) PaintFor(seat sim.Seat, scene *sim.Scene) {
	m.Paint(scene)
	scene.Labels = append(scene.Labels, sim.Label{X: 20, Y: 18, Text: fmt.Sprintf("秘密 %010d", m.Secrets[seat])})
}

// Ask implements [sim.Asker].
func (m *Match) Ask(seat sim.Seat) sim.Question {
	q := sim.Question{Text: "What now?", Choices: []string{"score", "say", "finish"}, Meanwhile: m.mode == "busy"}
	if m.mode == "timed" {
		q.Limit = Limit
	}
	switch {
	case seat != m.turn:
		return sim.Question{}
	case m.typing:
		q.Text, q.Choices = "Say what?", nil
	}
	return q
}

// Answer implements [sim.Asker].
func (m *Match) Answer(seat sim.Seat, answer sim.Answer) {
	switch {
	case answer.Late:
		m.news = seat.Name() + " was late"
	case m.typing:
		m.news = fmt.Sprintf("%s: %.70s", seat.Name(), answer.Line)
	case answer.Choice == Say:
		m.typing = true
		return
	case answer.Choice == Score:
		m.points[seat]++
	default:
		m.over = true
	}
	m.turn, m.typing = seat%sim.MaxSeats+1, false
}

// BotAnswer implements [sim.Asker]. A bot ends the round once it has 50 points.
func (m *Match) BotAnswer(seat sim.Seat, _ sim.Level) sim.Answer {
	switch {
	case m.typing:
		return sim.Answer{Line: "beep"}
	case m.points[seat] >= 50:
		return sim.Answer{Choice: Finish}
	}
	return sim.Answer{Choice: Score}
}
