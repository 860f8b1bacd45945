package hosting

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestMapsAreReadAgainOnSIGHUPAndAStandingRoomLasts(t *testing.T) {
	t.Parallel()
	maps, arena := t.TempDir(), source(t, "sim/tanks/maps/quarry.txt")
	writeFile(t, filepath.Join(maps, "first.txt"), arena)
	s := newServer(t).start("--maps", maps)
	writeFile(t, filepath.Join(maps, "later.txt"), arena)
	bad := writeFile(t, filepath.Join(maps, "torn.txt"), arena[:len(arena)/2])
	s.signal(syscall.SIGHUP)
	s.waitOutput("the old ones stay")
	expect(t, s.output(), "torn.txt")
	if help := s.admin("help"); !strings.Contains(help, "first") || strings.Contains(help, "later") {
		t.Errorf("the maps changed:\n%s", help)
	}

	check(t, os.Remove(bad))
	s.signal(syscall.SIGHUP)
	s.waitOutput("maps reloaded")
	expectRefused(t, s.player("ada"), "list friday", "admin key")
	s.admin("list", "friday", "--map", "later", "--mode", "teams")
	s.stop()
	s.start("--maps", maps)
	expect(t, s.player("ada").Run(t, "rooms").Stdout, "friday", "teams", "later")
	s.admin("unlist", "friday")
	if rooms := s.admin("rooms"); strings.Contains(rooms, "friday") {
		t.Errorf("it is still listed:\n%s", rooms)
	}
}
