package recording_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

var addSamples = flag.Bool("add-samples", false, "record a sample of each mode that has none")

func sample(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name+recording.Extension))
	if err != nil {
		t.Fatalf("%v: run go test ./internal/replay/recording -run Sample -add-samples", err)
	}
	return file
}

// sampleHead is for a file of three frames.
func sampleHead(t testing.TB, name string) string {
	summary := read(t, sample(t, name)).Summary
	summary.Frames = 3
	head, _ := json.Marshal(summary)
	return string(head)
}

func withOnePart(head string, size int) string {
	return fmt.Sprintf(`{"parts":[{"frames":3,"bytes":%d}],%s`, size, strings.TrimPrefix(head, "{"))
}

func sampleFrames(t testing.TB, name string, count int) (frames []byte) {
	r, frame, encoder := read(t, sample(t, name)), new(delta.Frame), new(delta.Encoder)
	for i := range count {
		err := r.Cursor().Read(r.Frames/2+i, frame)
		if err == nil {
			frames, err = encoder.Append(frames, frame)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return frames
}

// A digest sums up scenes by the fields that the first format had, a line for each hundred.
type digest struct {
	text   strings.Builder
	scenes int
	sum    uint32
}

func (d *digest) add(scene *sim.Scene, withBoard bool) {
	all := fmt.Append(nil, scene.Terrain.Columns, scene.Terrain.Tiles)
	var points []int
	for _, s := range scene.Scores[1:] {
		points = append(points, s.Points)
		all = fmt.Appendln(all, s.Points, s.Rank, s.Alive, s.X, s.Y, s.Health, s.MaxHealth, s.Status, s.Meters[0].Value, s.Meters[1].Name)
	}
	for _, e := range scene.Entities {
		all = fmt.Appendln(all, e.ID, e.Kind, e.Owner, e.X, e.Y, e.VX, e.VY, e.Heading, e.Aim, e.Value, e.Flags, e.Timer, e.Variant, e.Count, e.Cooldown, e.Team)
	}
	for _, e := range scene.Events {
		all = fmt.Appendln(all, e.ID, e.Kind, e.Age, e.Life, e.X, e.Y, e.Size, e.From, e.Seat, e.By, e.Team, e.Text)
	}
	for i := 0; withBoard && i < len(scene.Board.Pixels); i++ {
		color := scene.Board.Palette[scene.Board.Pixels[i]]
		all = append(all, color.Glyph, byte(color.RGB))
	}
	d.sum = crc32.Update(d.sum, crc32.IEEETable, all)
	d.scenes++
	if d.scenes%100 == 1 {
		fmt.Fprintf(&d.text, "%d %v %08x\n", d.scenes, points, d.sum)
	}
}

func (d *digest) String() string { return fmt.Sprintf("%s%d %08x\n", &d.text, d.scenes, d.sum) }

func TestEveryModeHasASample(t *testing.T) {
	for _, s := range everyMode() {
		path := filepath.Join("testdata", s.String())
		if _, err := os.Stat(path + recording.Extension); err != nil && *addSamples {
			var live digest
			file := s.record(t, func(_ *round.Round, scene *sim.Scene, _ []sim.Kill) { live.add(scene, s.game.Repaint == nil) })
			for name, data := range map[string][]byte{path + recording.Extension: file, path + ".txt": []byte(live.String())} {
				if err := os.WriteFile(name, data, 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
		sample(t, s.String())
	}
}

// A sample is never made again: its text was taken from the live round, under the rules of its day.
func TestSamplesPlayAsTheyWereSeen(t *testing.T) {
	texts, _ := filepath.Glob("testdata/*.txt")
	for _, path := range texts {
		r, played := read(t, sample(t, strings.TrimSuffix(filepath.Base(path), ".txt"))), new(digest)
		cursor, frame := r.Cursor(), new(delta.Frame)
		for i := range r.Frames {
			if err := cursor.Read(i, frame); err != nil {
				t.Fatal(err)
			}
			played.add(&frame.Scene, true)
		}
		if want, err := os.ReadFile(path); err != nil || played.String() != string(want) {
			t.Errorf("%s: it plays as\n%v%v", path, played, err)
		}
	}
}
