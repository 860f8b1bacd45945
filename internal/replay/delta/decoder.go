package delta

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A Decoder reads what an [Encoder] wrote. Its zero value expects a keyframe.
type Decoder struct {
	tables        [sectionCount]table
	pixels, tiles plane
	strings       []string
	// These are shared by the frames that have them, until they change.
	terrain string
	palette []sim.Color
}

// Reset makes the decoder expect a keyframe.
func (d *Decoder) Reset() { *d = Decoder{} }

// Next moves on by the first frame in data, and returns the rest. Reset must follow an error.
func (d *Decoder) Next(data []byte) (rest []byte, err error) {
	if d.strings == nil {
		d.tables, d.strings = newTables(), []string{""}
	}
	all := reader{data: data}
	in := reader{data: all.counted()}
	sections := in.uint()
	has := func(section int) bool { return sections&(1<<section) != 0 }
	for section := range tableCount {
		d.tables[section].readEdits(&in, has(section))
	}
	if has(paletteSection) {
		d.palette = nil
	}
	if has(pixelSection) {
		d.pixels.readRuns(&in)
	}
	if has(tileSection) {
		d.tiles.readRuns(&in)
		d.terrain = string(d.tiles)
	}
	for has(stringSection) {
		text := in.counted()
		if len(text) == 0 {
			break
		}
		d.strings = append(d.strings, string(text))
		if len(text) > maxText || len(d.strings) > maxStrings+1 {
			in.fail("there is too much text")
		}
	}
	d.tables[linkSection].readEdits(&in, has(linkSection))
	return all.data, in.err // whatever else the frame holds is a later release's
}

// Frame fills in the frame that Next has reached. Without an error, its seats, teams,
// sizes and colours are safe to use as indexes.
func (d *Decoder) Frame(f *Frame) error {
	f.Clear()
	*f = Frame{Scene: f.Scene}
	b := builder{strings: d.strings}
	for _, r := range d.tables[entitySection].rows {
		v := &r.values
		f.Entities = append(f.Entities, sim.Entity{
			ID: uint32(r.key), VX: v[0], VY: v[1], Heading: v[2], Aim: v[3], X: v[4], Y: v[5], Timer: v[6], Cooldown: v[7],
			Value: v[8], Flags: uint32(v[9]), Count: v[10], Kind: b.text(v[11]), Variant: b.text(v[12]), Owner: b.seat(v[13]), Team: b.team(v[14]),
		})
	}
	for _, r := range d.tables[seatSection].rows {
		b.fillSeat(f, b.seat(r.key), &r.values)
	}
	for _, r := range d.tables[eventSection].rows {
		v := &r.values
		f.Events = append(f.Events, sim.Event{
			ID: uint32(r.key), Age: v[0], Life: v[1], X: v[2], Y: v[3], Size: v[4], From: v[5],
			Seat: b.seat(v[6]), By: b.seat(v[7]), Team: b.team(v[8]), Kind: sim.EventKind(b.text(v[9])), Text: b.text(v[10]),
		})
	}
	for _, r := range d.tables[roundSection].rows {
		v := &r.values
		f.TicksLeft, f.Board.Width, f.Board.Height = b.upTo(v[0], 1<<30), b.upTo(v[1], maxSide), b.upTo(v[2], maxSide)
		f.Terrain = sim.Terrain{Columns: b.upTo(v[3], maxSide), Rows: b.upTo(v[4], maxSide), TileSize: b.upTo(v[5], maxSide)}
		for team := range f.Sides {
			f.TeamPoints[team], f.Sides[team] = int(v[6+3*team]), sim.Side{Points: int(v[7+3*team]), Status: b.text(v[8+3*team])}
		}
	}
	for _, r := range d.tables[labelSection].rows {
		f.Labels = append(f.Labels, sim.Label{Color: b.color(&r.values), X: int(r.values[5]), Y: int(r.values[6]), Text: b.text(r.values[7])})
	}
	for _, r := range d.tables[linkSection].rows {
		f.Links[b.seat(r.key)] = Link{AckTicks: uint32(r.values[0]), Ack: uint32(r.values[1]), Milliseconds: uint32(r.values[2])}
	}
	palette := d.palette
	if palette == nil {
		for _, r := range d.tables[paletteSection].rows {
			palette = append(palette, b.color(&r.values))
		}
	}
	f.Board.Pixels, f.Board.Palette, f.Terrain.Tiles = append(f.Board.Pixels, d.pixels...), palette, d.terrain
	switch {
	case len(d.pixels) != f.Board.Width*f.Board.Height || len(d.tiles) != f.Terrain.Columns*f.Terrain.Rows:
		b.fail("a board is not of the size that it gives")
	case len(d.pixels) > 0 && int(slices.Max(d.pixels)) >= len(palette) || len(palette) > 256:
		b.fail("a board does not fit its palette")
	case b.err == nil:
		d.palette = palette
	}
	return b.err
}

// A builder checks each value as it turns rows into a frame.
type builder struct {
	reader
	strings []string
}

func (b *builder) upTo(value int32, most int) int {
	if value < 0 || int(value) > most {
		b.fail("a value is out of range")
		return 0
	}
	return int(value)
}

func (b *builder) text(value int32) string   { return b.strings[b.upTo(value, len(b.strings)-1)] }
func (b *builder) seat(value int32) sim.Seat { return sim.Seat(b.upTo(value, sim.MaxSeats)) }
func (b *builder) team(value int32) sim.Team { return sim.Team(b.upTo(value, int(sim.Red))) }

func (b *builder) color(v *values) sim.Color {
	color := sim.Color{RGB: uint32(v[0]), ANSI: uint8(b.upTo(v[1], 15)), Glyph: byte(b.upTo(v[2], '~')), Owner: b.seat(v[3]), Ground: v[4] != 0}
	if color.Glyph != 0 && color.Glyph < ' ' {
		b.fail("a glyph is a control character")
	}
	return color
}

func (b *builder) fillSeat(f *Frame, seat sim.Seat, v *values) {
	x, y := origin(f.Entities, seat, v[7] != 0)
	f.Scores[seat] = sim.Score{
		X: int(v[0] + int32(x)), Y: int(v[1] + int32(y)), Health: int(v[4]), Points: int(v[5]), Alive: v[7] != 0,
		Status: b.text(v[8]), Rank: int(v[11]), MaxHealth: int(v[12]),
		Meters: [2]sim.Meter{{Name: b.text(v[13]), Value: int(v[2]), Max: int(v[14])}, {Name: b.text(v[15]), Value: int(v[3]), Max: int(v[16])}},
	}
	f.Seats[seat] = Seat{Place: b.upTo(v[6], sim.MaxSeats), Kills: int(v[9]), Deaths: int(v[10]), Player: b.upTo(v[17], 1<<30), Away: v[18] != 0}
}
