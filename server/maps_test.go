package server

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
