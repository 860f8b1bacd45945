package delta

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// An Encoder writes a series of frames. Its zero value is ready for use.
type Encoder struct {
	tables        [sectionCount]table
	pixels, tiles plane
	// terrain is the tiles as a string, which is most often the same one again.
	terrain string
	// numbers has the strings that were sent, and fresh those that this frame adds.
	numbers map[string]int32
	// first repeats the first of them. Most games have no more, and a look along it is
	// quicker than a map that has left the processor's cache since the last tick.
	first       [24]string
	fresh, body []byte
	tooLong     bool
	rows        []row
}

// Reset makes the next frame a keyframe, which needs no earlier one.
func (e *Encoder) Reset() { e.numbers = nil }

// ErrTooLarge is for a frame that no decoder would take. Reset must follow it.
var ErrTooLarge = errors.New("a frame has too large a board, too many things or too much text")

// Append writes a frame, which says its own length.
func (e *Encoder) Append(out []byte, f *Frame) ([]byte, error) {
	if e.numbers == nil {
		*e = Encoder{tables: newTables(), numbers: map[string]int32{}, body: e.body, rows: e.rows}
	}
	if max(f.Board.Width, f.Board.Height, f.Terrain.Columns, f.Terrain.Rows) > maxSide || max(len(f.Entities), len(f.Events), len(f.Labels)) > maxRows {
		return out, ErrTooLarge
	}
	w := writer{body: e.body[:0]}
	writeTable := func(section int) {
		e.rows = e.rows[:0]
		e.list(section, f)
		w.addSection(section, e.tables[section].appendEdits(w.body, e.rows))
	}
	for section := range tableCount {
		writeTable(section)
	}
	w.addSection(pixelSection, appendRuns(w.body, &e.pixels, f.Board.Pixels))
	if f.Terrain.Tiles != e.terrain {
		e.terrain = f.Terrain.Tiles
		w.addSection(tileSection, appendRuns(w.body, &e.tiles, e.terrain))
	}
	w.strings(e.fresh)
	writeTable(linkSection)
	e.body, e.fresh = w.body, e.fresh[:0]
	if e.tooLong || len(e.numbers) > maxStrings {
		return out, ErrTooLarge
	}
	return w.appendTo(out), nil
}

// A writer gathers one frame's sections.
type writer struct {
	sections uint64
	body     []byte
}

// addSection takes the body with a section appended, which may be empty.
func (w *writer) addSection(section int, longer []byte) {
	if len(longer) > len(w.body) {
		w.sections |= 1 << section
	}
	w.body = longer
}

func (w *writer) strings(counted []byte) {
	if len(counted) > 0 {
		w.addSection(stringSection, append(append(w.body, counted...), 0))
	}
}

func (w *writer) appendTo(out []byte) []byte {
	var head [binary.MaxVarintLen64]byte
	n := binary.PutUvarint(head[:], w.sections)
	return append(append(binary.AppendUvarint(out, uint64(n+len(w.body))), head[:n]...), w.body...)
}

func (e *Encoder) text(s string) int32 {
	if s == "" {
		return 0
	}
	if i := slices.Index(e.first[:], s); i >= 0 {
		return int32(i + 1)
	}
	number, known := e.numbers[s]
	if !known {
		if number = int32(len(e.numbers) + 1); int(number) <= len(e.first) {
			e.first[number-1] = s
		}
		e.numbers[s], e.fresh, e.tooLong = number, appendCounted(e.fresh, s), e.tooLong || len(s) > maxText
	}
	return number
}

func (e *Encoder) add(key int, v values) { e.rows = append(e.rows, row{int32(key), v}) }

// list turns a section into rows. The columns that change most come first, where
// they take the fewest bits to name.
func (e *Encoder) list(section int, f *Frame) {
	switch section {
	case entitySection:
		for i := range f.Entities {
			t := &f.Entities[i]
			e.add(int(t.ID), values{
				t.VX, t.VY, t.Heading, t.Aim, t.X, t.Y, t.Timer, t.Cooldown,
				t.Value, int32(t.Flags), t.Count, e.text(t.Kind), e.text(t.Variant), int32(t.Owner), int32(t.Team),
			})
		}
	case seatSection:
		for seat := range f.Seats {
			e.listSeat(f, sim.Seat(seat))
		}
	case eventSection:
		for i := range f.Events {
			t := &f.Events[i]
			e.add(int(t.ID), values{t.Age, t.Life, t.X, t.Y, t.Size, t.From, int32(t.Seat), int32(t.By), int32(t.Team), e.text(string(t.Kind)), e.text(t.Text)})
		}
	case roundSection:
		v := values{int32(f.TicksLeft), int32(f.Board.Width), int32(f.Board.Height), int32(f.Terrain.Columns), int32(f.Terrain.Rows), int32(f.Terrain.TileSize)}
		for team, side := range f.Sides {
			v[6+3*team], v[7+3*team], v[8+3*team] = int32(f.TeamPoints[team]), int32(side.Points), e.text(side.Status)
		}
		e.add(0, v)
	case labelSection:
		for i, l := range f.Labels {
			v := colorValues(l.Color)
			v[5], v[6], v[7] = int32(l.X), int32(l.Y), e.text(l.Text)
			e.add(i, v)
		}
	case paletteSection:
		for i, color := range f.Board.Palette[:min(len(f.Board.Palette), 256)] {
			e.add(i, colorValues(color))
		}
	case linkSection:
		for seat, l := range f.Links {
			if l != (Link{}) {
				e.add(seat, values{int32(l.AckTicks), int32(l.Ack), int32(l.Milliseconds)})
			}
		}
	}
}

func (e *Encoder) listSeat(f *Frame, seat sim.Seat) {
	s, p := &f.Scores[seat], &f.Seats[seat]
	if *p == (Seat{}) && *s == (sim.Score{}) {
		return
	}
	x, y := origin(f.Entities, seat, s.Alive)
	a, b := &s.Meters[0], &s.Meters[1]
	e.add(int(seat), values{
		int32(s.X - x), int32(s.Y - y), int32(a.Value), int32(b.Value), int32(s.Health), int32(s.Points), int32(p.Place),
		bit(s.Alive), e.text(s.Status), int32(p.Kills), int32(p.Deaths), int32(s.Rank), int32(s.MaxHealth),
		e.text(a.Name), int32(a.Max), e.text(b.Name), int32(b.Max), int32(p.Player), bit(p.Away),
	})
}

// origin is the pixel from which a score's place is measured: that of a living player's
// first entity, which is most often the same place.
func origin(entities []sim.Entity, seat sim.Seat, alive bool) (x, y int) {
	for i := 0; alive && i < len(entities); i++ {
		if t := &entities[i]; t.Owner == seat {
			return int(t.X / sim.Pixel), int(t.Y / sim.Pixel)
		}
	}
	return 0, 0
}

func colorValues(c sim.Color) values {
	return values{int32(c.RGB), int32(c.ANSI), int32(c.Glyph), int32(c.Owner), bit(c.Ground)}
}

func bit(set bool) int32 {
	if set {
		return 1
	}
	return 0
}
