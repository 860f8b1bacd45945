// Command caves serves a game whose world is larger than any screen. Each player
// has a window that follows them, and spectators have a map with no gems on it.
package main

import (
	"cmp"
	"image"
	"math/rand/v2"
	"time"

	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
)

func main() { server.New(game()).Main() }

func game() sim.Game {
	return sim.Game{
		Name: "caves", Summary: "Find gems in a large cave", TickRate: 12, Seats: sim.MaxSeats, RoundTime: 3 * time.Minute,
		Modes: []sim.Mode{{Name: "hunt", Goal: "Find the most gems."}}, Controls: sim.Turns(), New: newMatch,
	}
}

const shrink = 5 // the map is a fifth of the world each way

var (
	window = image.Pt(48, 32)
	world  = image.Rectangle{Max: window.Mul(shrink)}
)

// Entries of the palette. Seat n has entry gem+n.
const (
	floor = iota
	rock
	gem
)

var palette = func() []sim.Color {
	colors := []sim.Color{{RGB: 0x0b1020, Glyph: ' '}, {RGB: 0x3a4668, ANSI: 8, Glyph: '#'}, {RGB: 0xffffff, ANSI: 15, Glyph: '*'}}
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		colors = append(colors, sim.SeatColor(seat, sim.NoTeam))
	}
	return colors
}()

type match struct {
	cave    sim.Board // a Board can be of any size, as long as it is not in a scene
	players sim.BySeat[sim.Score]
	botDice *rand.Rand
}

func newMatch(settings sim.Settings) sim.Match {
	m, dice := &match{botDice: settings.Rand(2)}, settings.Rand(1)
	m.cave.Reset(world.Dx(), world.Dy(), palette)
	for range 1500 {
		// Rocks keep to odd rows and columns, so that they shut nobody in.
		m.cave.Set(dice.IntN(world.Dx())|1, dice.IntN(world.Dy())|1, rock)
		m.cave.Set(dice.IntN(world.Dx())&^3, dice.IntN(world.Dy())&^3, gem*uint8(dice.IntN(2)))
	}
	return m
}

func (m *match) Join(seat sim.Seat) {
	m.players[seat] = sim.Score{Alive: true, X: 26 * int(seat), Y: world.Dy() / 2}
}

func (m *match) Leave(seat sim.Seat) { m.players[seat] = sim.Score{} }

func (m *match) Over() bool { return false }

func (m *match) Bot(sim.Seat, sim.Level) sim.Input {
	return sim.Input{Move: sim.Turns()[m.botDice.IntN(4)].Direction}
}

func (m *match) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	for seat := range m.players {
		p, move := &m.players[seat], inputs[seat].Move
		next := image.Pt(p.X+cmp.Compare(move.X, 0), p.Y+cmp.Compare(move.Y, 0))
		if !p.Alive || !next.In(world) || m.cave.At(next.X, next.Y) == rock {
			continue
		}
		p.X, p.Y = next.X, next.Y
		if m.cave.At(p.X, p.Y) == gem {
			m.cave.Set(p.X, p.Y, floor)
			p.Points++
		}
	}
	return nil
}

// Paint is the spectators' map.
func (m *match) Paint(scene *sim.Scene) {
	scene.Board.Reset(window.X, window.Y, palette)
	m.paintPlayers(scene, func(at image.Point) image.Point { return at.Div(shrink) })
}

// PaintFor is the window round one player. What is outside it is not sent to them.
func (m *match) PaintFor(seat sim.Seat, scene *sim.Scene) {
	corner := image.Pt(m.players[seat].X, m.players[seat].Y).Sub(window.Div(2))
	scene.Board.Reset(window.X, window.Y, palette)
	for i := range scene.Board.Pixels {
		at := corner.Add(image.Pt(i%window.X, i/window.X))
		scene.Board.Pixels[i] = m.cave.At(at.X, at.Y)
		if !at.In(world) {
			scene.Board.Pixels[i] = rock
		}
	}
	m.paintPlayers(scene, func(at image.Point) image.Point { return at.Sub(corner) })
}

// paintPlayers gives a place only to those who are in the picture, in its own pixels.
func (m *match) paintPlayers(scene *sim.Scene, place func(image.Point) image.Point) {
	for seat, p := range m.players {
		scene.Scores[seat].Points = p.Points
		if at := place(image.Pt(p.X, p.Y)); p.Alive && at.In(image.Rectangle{Max: window}) {
			scene.Board.Set(at.X, at.Y, uint8(gem+seat))
			scene.Scores[seat] = sim.Score{Points: p.Points, Alive: true, X: at.X, Y: at.Y}
		}
	}
}
