package simtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A watcher checks each tick of one round.
type watcher struct {
	palette, paletteCopy []sim.Color
	tick                 int
	lastSeen             map[uint32]int // the tick, by entity ID
}

func (w *watcher) check(o *outcome, seated *sim.BySeat[bool]) error {
	w.tick++
	if err := checkScene(&o.scene, seated); err != nil {
		return err
	}
	for seat, s := range o.sights {
		if err := errors.Join(checkScene(&s.Scene, seated), new(watcher).checkPalette(s.Board.Palette), checkQuestion(s.Question)); err != nil {
			return fmt.Errorf("for %s, %w", viewerName(seat), err)
		}
	}
	return errors.Join(w.checkPalette(o.scene.Board.Palette), checkKills(o.kills, seated), w.checkEntities(o.scene.Entities))
}

func checkScene(scene *sim.Scene, seated *sim.BySeat[bool]) error {
	if err := checkBoard(&scene.Board); err != nil {
		return err
	}
	return errors.Join(checkScores(scene, seated), checkTerrain(scene.Terrain), checkLabels(scene))
}

func checkBoard(b *sim.Board) error {
	if b.Width < 1 || b.Height < 1 || b.Width > sim.MaxBoardWidth || b.Height > sim.MaxBoardHeight || len(b.Pixels) != b.Width*b.Height {
		return fmt.Errorf("the board is %d by %d, with %d pixels: Paint must call Board.Reset, with at most %d by %d",
			b.Width, b.Height, len(b.Pixels), sim.MaxBoardWidth, sim.MaxBoardHeight)
	}
	if highest := slices.Max(b.Pixels); int(highest) >= len(b.Palette) {
		return fmt.Errorf("a pixel has the index %d, but the palette has %d colours: add one, or mend the index", highest, len(b.Palette))
	}
	return nil
}

func (w *watcher) checkPalette(palette []sim.Color) error {
	if !slices.Equal(w.palette, w.paletteCopy) {
		return errors.New("a palette changed after it was painted with: frames share it, so make a new one")
	}
	w.palette = palette
	if slices.Equal(palette, w.paletteCopy) {
		return nil
	}
	w.paletteCopy = slices.Clone(palette)
	for i, c := range palette {
		switch {
		case c.Glyph < ' ' || c.Glyph > '~':
			return fmt.Errorf("colour %d has the Glyph %q: give it a printable ASCII character, ' ' for a blank", i, c.Glyph)
		case c.RGB > 0xffffff || c.ANSI > 15:
			return fmt.Errorf("colour %d has RGB %#x and ANSI %d: use 0xRRGGBB, and 0 to 15", i, c.RGB, c.ANSI)
		case !isSeat(c.Owner):
			return fmt.Errorf("colour %d has the Owner %d: use a seat or sim.Nobody", i, c.Owner)
		}
	}
	return nil
}

func isSeat(seat sim.Seat) bool { return seat >= sim.Nobody && seat <= sim.MaxSeats }

func checkScores(scene *sim.Scene, seated *sim.BySeat[bool]) error {
	for seat, s := range scene.Scores {
		switch {
		case s.Alive && !seated[seat]:
			return fmt.Errorf("seat %d is empty but Alive: Leave must remove the player's piece", seat)
		case s.Alive && (s.X < 0 || s.Y < 0 || s.X >= scene.Board.Width || s.Y >= scene.Board.Height):
			return fmt.Errorf("seat %d is Alive at %d, %d: X and Y must be a pixel of the board", seat, s.X, s.Y)
		case s.Health < 0 || s.Health > s.MaxHealth:
			return fmt.Errorf("seat %d has Health %d: keep it from 0 to MaxHealth, which is %d", seat, s.Health, s.MaxHealth)
		case !isLine(s.Status):
			return fmt.Errorf("seat %d has the Status %q: use a few printable words", seat, s.Status)
		}
	}
	return nil
}

func checkKills(kills []sim.Kill, seated *sim.BySeat[bool]) error {
	var died sim.BySeat[bool]
	for _, k := range kills {
		switch {
		case !isSeat(k.Victim) || !seated[k.Victim]:
			return fmt.Errorf("a kill has the Victim %d, where nobody sits: report only seated players", k.Victim)
		case k.Killer == k.Victim:
			return fmt.Errorf("seat %d is its own Killer: use sim.Nobody for that", k.Victim)
		case k.Killer != sim.Nobody && (!isSeat(k.Killer) || !seated[k.Killer]):
			return fmt.Errorf("a kill has the Killer %d, where nobody sits: use sim.Nobody once they have left", k.Killer)
		case died[k.Victim]:
			return fmt.Errorf("seat %d died twice in one step: report each death once", k.Victim)
		}
		died[k.Victim] = true
	}
	return nil
}

func checkTerrain(t sim.Terrain) error {
	if t != (sim.Terrain{}) && (t.TileSize < 1 || len(t.Tiles) != t.Columns*t.Rows) {
		return fmt.Errorf("the terrain is %d by %d, with %d tiles of size %d: give it one character a tile, and a TileSize",
			t.Columns, t.Rows, len(t.Tiles), t.TileSize)
	}
	return nil
}

func (w *watcher) checkEntities(entities []sim.Entity) error {
	if w.lastSeen == nil {
		w.lastSeen = map[uint32]int{}
	}
	for _, e := range entities {
		if last, known := w.lastSeen[e.ID]; known && last != w.tick-1 {
			return fmt.Errorf("the entity ID %d is used twice in a round: count IDs up, and never reuse one", e.ID)
		}
		if e.Kind == "" || !isSeat(e.Owner) {
			return fmt.Errorf("entity %d has the Kind %q and the Owner %d: give it a kind, and a seat or sim.Nobody", e.ID, e.Kind, e.Owner)
		}
		w.lastSeen[e.ID] = w.tick
	}
	return nil
}
