package server

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestAHostsMapTakesThePlaceOfABuiltInOneOfItsName(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	own := sim.Map{Name: "outpost", Text: game.Maps[0].Text}
	dir := t.TempDir()
	save := func(name string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(own.Text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("Outpost.txt")
	games, err := withExtraMaps([]sim.Game{game}, dir)
	if err != nil || len(games[0].Maps) != len(game.Maps) || !slices.Contains(games[0].Maps, own) || !slices.Equal(game.Maps, tanks.Game().Maps) {
		t.Fatalf("got %v, or the wrong maps", err)
	}
	save("outpost.TXT")
	if files, _ := os.ReadDir(dir); len(files) == 2 { // as it is where names differ by case
		if _, err := withExtraMaps([]sim.Game{game}, dir); err == nil || !strings.Contains(err.Error(), "already has a map named outpost") {
			t.Errorf("two files of one name: %v", err)
		}
	}
}

func TestAHostsMapsNeverChangeTheDaysMap(t *testing.T) {
	game, dir := tanks.Game(), t.TempDir()
	for _, name := range []string{"extra", game.Maps[0].Name} { // the second takes a built-in one's place
		if err := os.WriteFile(filepath.Join(dir, name+".txt"), []byte(game.Maps[1].Text), 0o600); err != nil {
			t.Fatal(err)
		}
		games, err := withExtraMaps([]sim.Game{game}, dir)
		if err != nil {
			t.Fatal(err)
		}
		for day := range round.Day(30) {
			if before, after := day.Map(&game), day.Map(&games[0]); after != before {
				t.Fatalf("with the map %s, day %d is on %s and not the built-in %s", name, day, after.Name, before.Name)
			}
		}
	}
}
