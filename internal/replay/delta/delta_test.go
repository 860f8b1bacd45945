package delta_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/sim"
)

// anyFrame has few IDs, so that rows stay, go, come back and change places.
func anyFrame(t *rapid.T) *delta.Frame {
	number := func() int32 { return rapid.Int32().Draw(t, "number") }
	upTo := func(most int) int { return rapid.IntRange(0, most).Draw(t, "small") }
	text := func() string { return strings.Repeat("é", upTo(3)) }
	seat := func() sim.Seat { return sim.Seat(upTo(sim.MaxSeats)) }
	color := func() sim.Color {
		return sim.Color{RGB: uint32(number()), ANSI: uint8(upTo(15)), Glyph: byte(' ' + upTo(9)), Owner: seat(), Ground: upTo(1) == 1}
	}
	f := &delta.Frame{TicksLeft: upTo(3)}
	f.Board.Reset(upTo(3), upTo(3), []sim.Color{color(), {Glyph: '#'}})
	f.Board.Set(upTo(2), upTo(2), 1)
	columns := upTo(3)
	f.Terrain = sim.Terrain{Columns: columns, Rows: 1, TileSize: upTo(2), Tiles: "#.#."[upTo(1):][:columns]}
	team := upTo(2)
	f.TeamPoints[team], f.Sides[team] = int(number()), sim.Side{Points: int(number()), Status: text()}
	for range upTo(4) {
		f.Entities = append(f.Entities, sim.Entity{
			ID: uint32(upTo(4)), Kind: text(), Owner: seat(), X: number(), Y: number(), VX: number(), VY: number(), Heading: number(), Aim: number(),
			Value: number(), Flags: uint32(number()), Timer: number(), Variant: text(), Count: number(), Cooldown: number(), Team: sim.Team(upTo(2)),
		})
	}
	for range upTo(2) {
		at := seat()
		meter := func() sim.Meter { return sim.Meter{Name: text(), Value: int(number()), Max: upTo(9)} }
		f.Seats[at] = delta.Seat{Player: upTo(9), Kills: upTo(9), Deaths: upTo(9), Place: upTo(8), Away: upTo(1) == 1}
		f.Links[at] = delta.Link{Ack: uint32(number()), AckTicks: uint32(number()), Milliseconds: uint32(upTo(2))}
		f.Scores[at] = sim.Score{
			Points: int(number()), Rank: int(number()), Alive: upTo(1) == 1, X: int(number()), Y: int(number()),
			Health: upTo(9), MaxHealth: upTo(9), Status: text(), Meters: [2]sim.Meter{meter(), meter()},
		}
		f.Labels = append(f.Labels, sim.Label{X: int(number()), Y: upTo(9), Text: text(), Color: color()})
		f.Events = append(f.Events, sim.Event{
			ID: uint32(upTo(2)), Kind: sim.EventKind(text()), Age: number(), Life: number(), X: number(), Y: number(), Size: number(), From: number(),
			Seat: seat(), By: seat(), Team: sim.Team(upTo(2)), Text: text(),
		})
	}
	return f
}

func TestAnySeriesOfFramesComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			encoder delta.Encoder
			decoder delta.Decoder
			got     delta.Frame
		)
		frame := anyFrame(t)
		for range 6 {
			switch rapid.IntRange(0, 3).Draw(t, "next") {
			case 0:
				encoder.Reset()
				decoder.Reset()
			case 1, 2:
				frame = anyFrame(t)
			}
			data, err := encoder.Append(nil, frame)
			if rapid.IntRange(0, 3).Draw(t, "newcomer") == 0 {
				decoder.Reset()
				if data, err = encoder.CatchUp(nil); err == nil {
					data, err = decoder.Next(data)
				}
			}
			rest, readErr := decoder.Next(data)
			if err = errors.Join(err, readErr, decoder.Frame(&got)); err != nil || len(rest) > 0 || fmt.Sprint(got) != fmt.Sprint(*frame) {
				t.Fatalf("got\n%v, want\n%v: %v", got, *frame, err)
			}
		}
	})
}

func TestLaterColumnsAndSectionsAreSkipped(t *testing.T) {
	frame := []byte{
		0x81, 0x08, // entities, and an eleventh section
		0x87, 0x80, 0x80, 0x80, 0x04, // add a row, with the columns 0 and 28
		14, 6, 99, 0, // its key is 7, and its first value 3
		1, 2, 3,
	}
	var (
		decoder delta.Decoder
		got     delta.Frame
	)
	rest, err := decoder.Next(append(append([]byte{byte(len(frame))}, frame...), "next"...))
	if err = errors.Join(err, decoder.Frame(&got)); err != nil || !bytes.Equal(rest, []byte("next")) || len(got.Entities) != 1 || got.Entities[0] != (sim.Entity{ID: 7, VX: 3}) {
		t.Errorf("got %v and then %q, %v", got.Entities, rest, err)
	}
}

func TestWhatNoDecoderWouldTakeIsNotWritten(t *testing.T) {
	for name, scene := range map[string]sim.Scene{
		"board":    {Board: sim.Board{Width: 257}},
		"entities": {Entities: make([]sim.Entity, 4097)},
		"text":     {Labels: []sim.Label{{Text: strings.Repeat("a", 1025)}}},
	} {
		if _, err := new(delta.Encoder).Append(nil, &delta.Frame{Scene: scene}); !errors.Is(err, delta.ErrTooLarge) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
