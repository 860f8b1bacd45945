package tanks

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

// edited overwrites part of openMap with rows, from a line and column counted from 1.
func edited(line, column int, rows ...string) string {
	lines := strings.Split(openMap, "\n")
	for i, row := range rows {
		old := lines[line-1+i]
		lines[line-1+i] = old[:column-1] + row + old[min(len(old), column-1+len(row)):]
	}
	return strings.Join(lines, "\n")
}

func TestAMistakeInAMapIsNamedWithItsLine(t *testing.T) {
	for want, text := range map[string]string{
		"line 1: the map has no rows":                                            "; only a comment\n",
		`line 5, column 3: 'x' is not a tile`:                                    edited(5, 3, "x"),
		`line 7, column 3: '█' is not a tile`:                                    "\n; two lines more\n" + edited(5, 3, "█"),
		"line 4: this row has 25 tiles":                                          edited(4, 24, ".."),
		"line 1: a row has at most 29 tiles":                                     strings.Repeat(".", 30),
		"line 21: a map has at most 20 rows":                                     openMap + openMap,
		"line 12: the map ends with 7 spawns":                                    edited(2, 2, "."),
		"line 9, column 1: a map has at most 32 spawns":                          edited(8, 1, strings.Repeat("S", 24), "S"),
		"line 8, column 10: a map has at most 8 pickups":                         edited(8, 2, "RRRRRFFFF"),
		"line 2, column 2: a spawn needs floor":                                  edited(1, 1, "3"),
		"line 3, column 2: this spawn touches":                                   edited(3, 2, "S"),
		"line 12, column 5: a pickup needs floor":                                edited(12, 5, "R"),
		"line 11, column 2: no way 2 tiles wide, free of":                        edited(9, 1, "3333", "...3", ".S.3", "...3"),
		"line 11, column 2: no way 2 tiles wide leads":                           edited(9, 1, "#.##", "...#", ".F.#", "...#"),
		"line 6, column 6: no tank can get here: a gap must":                     edited(6, 5, "#.#"),
		"line 6, column 3: this base needs the other, B":                         edited(6, 3, "A"),
		"line 6, column 9: there is a base B already":                            edited(6, 3, "B.....B"),
		"line 6, column 3: the bases must be at least 6":                         edited(6, 3, "A....B"),
		"line 6, column 1: a base needs floor":                                   edited(6, 1, "A.......B"),
		"line 11, column 2: no way 2 tiles wide, free of cover, joins this base": edited(9, 1, "3333", "...3", ".A.3......B", "...3"),
	} {
		if err := Game().CheckMap(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAPickupMayBeLockedBehindCover(t *testing.T) {
	text := edited(9, 1, "#33#", "...#", ".F.#", "...#")
	r := newRound(sim.Settings{Map: sim.Map{Text: text}}, bot(sim.Insane), bot(sim.Insane)).play(30 * second)
	if r.deaths == (sim.BySeat[int]{}) {
		t.Error("the bots never fought")
	}
}

func TestAMapMayBeSavedByAnyEditor(t *testing.T) {
	want, _ := parseMap(crossfire)
	for name, text := range map[string]string{
		"byte order mark":  "\ufeff" + crossfire,
		"CRLF":             strings.ReplaceAll(crossfire, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(crossfire, "\n", "\r"),
		"blank lines":      "\n" + strings.ReplaceAll(crossfire, "\n", "\n\n"),
		"spaces round":     strings.ReplaceAll(crossfire, "\n", " \t\n  "),
		"no final newline": strings.TrimSpace(crossfire),
	} {
		got, err := parseMap(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got.lines = want.lines
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: read as another map", name)
		}
	}
}

func TestBuiltInMapsAreTheSameForBothTeams(t *testing.T) {
	for _, m := range Game().Maps {
		_, afterComment, _ := strings.Cut(m.Text, "\n")
		grid, _, _ := strings.Cut(afterComment, "\n\n")
		rows := strings.Fields(grid)
		var mirrored []string
		for _, row := range rows {
			tiles := []byte(strings.NewReplacer("A", "B", "B", "A").Replace(row))
			slices.Reverse(tiles)
			mirrored = append(mirrored, string(tiles))
		}
		turned := slices.Clone(mirrored)
		slices.Reverse(turned)
		if !slices.Equal(rows, mirrored) && !slices.Equal(rows, turned) {
			t.Errorf("%s is symmetric neither in a mirror nor in a half turn", m.Name)
		}
	}
}

func TestTheManualsMapIsValid(t *testing.T) {
	page, err := os.ReadFile("../../docs/maps.md")
	if err != nil {
		t.Fatal(err)
	}
	text := ""
	for _, example := range strings.Split(string(page), "```text\n")[1:3] { // the rows, and then their course
		example, _, _ = strings.Cut(example, "```")
		text += example
		if err := Game().CheckMap(text); err != nil {
			t.Error(err)
		}
	}
}

// Any text is either refused with a line number, or can be played.
func FuzzParseMap(f *testing.F) {
	for _, text := range oddMaps {
		f.Add(text)
	}
	for _, m := range Game().Maps {
		f.Add(m.Text)
	}
	namesLine := regexp.MustCompile(`^line [1-9]`)
	f.Fuzz(func(t *testing.T, text string) {
		if err := Game().CheckMap(text); err != nil {
			if !namesLine.MatchString(err.Error()) {
				t.Errorf("no line in %q", err)
			}
			return
		}
		for _, mode := range []sim.Mode{teams, ctf, waves, timeTrial} {
			r := newRound(sim.Settings{Mode: mode, Map: sim.Map{Text: text}}, slices.Repeat([]player{bot(sim.Insane)}, sim.MaxSeats)...)
			for _, tank := range r.play(2 * firstPickupTime).fighters {
				if r.blocks(tank.at.x, tank.at.y) {
					t.Errorf("%s: seat %d is in a wall at %v", mode.Name, tank.seat, tank.at)
				}
			}
		}
	})
}
