package together

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// corridorFlags add a map where every tank starts on one line, within range of
// every other, so that a shot needs no reflexes.
func corridorFlags(t *testing.T) []string {
	floor := strings.Repeat(".", 17) + "\n"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "corridor.txt"), []byte(floor+".S.S.S.S.S.S.S.S.\n"+floor), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{"--maps", dir}
}

var duel = []string{"tanks", "duel", "--map", "corridor", "--bots", "off", "--seats", "2", "--time", "1h"}

// shoot backs a tank up to the end of the corridor, and fires along it until it has a kill.
func shoot(t *testing.T, term *terminal.Terminal, room *eyes, shooter, victim string) {
	t.Helper()
	host.Eventually(t, "the round to start", func() bool { return room.state.Load().Phase == "playing" })
	back, aim, wall := "a", terminal.Right, int32(1)
	if room.score(shooter).X > room.score(victim).X {
		back, aim, wall = "d", terminal.Left, 32
	}
	term.Type(back)
	host.Eventually(t, "the tank to reach the wall", func() bool { return room.score(shooter).X == wall })
	term.Type(aim + "f")
	term.WaitFor(shooter + " » " + victim)
	term.Type("fx")
	host.Eventually(t, "the kill to be counted", func() bool { return room.score(shooter).Kills > 0 })
}

func TestAKillAcrossClientsSurvivesKill9(t *testing.T) {
	t.Parallel()
	sqlite := need.Program(t, "sqlite3")
	server := host.Spawn(t, host.Build(t), corridorFlags(t)...)
	ada := sshUser(t, server, "ada")
	term := ada.Open(t, duel...)
	term.WaitFor("Waiting for players")
	page := webUser(t, server, "grace", "game=tanks&room=duel")
	page.ExpectError("WebSocket")
	page.ExpectError(host.Unreachable())
	term.WaitFor("grace")
	page.WaitText("#scores", "ada", "grace")

	shoot(t, term, watch(t, server, "duel"), "ada", "grace")
	page.WaitFor("document.querySelector('#scores li:not(.me) .points').textContent !== '0'")
	host.Eventually(t, "the kill to be stored", func() bool { return server.Count("SELECT sum(kills) FROM player_stats") > 0 })
	server.Kill()
	server.Restart()

	stats := terminal.Run(t, sqlite, filepath.Join(server.Data, "hovershell.db"),
		"SELECT name, game, kills, deaths, bot_kills FROM player_stats ORDER BY name").Stdout
	match := regexp.MustCompile(`^ada\|tanks\|([1-9])\|0\|0\ngrace\|tanks\|0\|([1-9])\|0\n$`).FindStringSubmatch(stats)
	if match == nil || match[1] != match[2] {
		t.Errorf("player_stats after the restart:\n%s", stats)
	}
	if profile := ada.Run(t, "stats", "--json").Stdout; !strings.Contains(profile, `"ada"`) {
		t.Errorf("the key lost its account: %s", profile)
	}
}

func TestASeatDroppedInTheTerminalIsResumedInALinkedBrowser(t *testing.T) {
	t.Parallel()
	server := host.Start(t, corridorFlags(t)...)
	ada := sshUser(t, server, "ada")
	menu := ada.Open(t)
	menu.WaitFor("What is your name?")
	menu.Type(terminal.Enter)
	for _, label := range []string{"Account", "Make a link code"} {
		choose(menu, label)
	}
	code := regexp.MustCompile(`Link code +(\S{4}-\S{4})`)
	menu.WaitUntil("a link code", code.MatchString)
	page := browser.Open(t, server.URL("/"), cheap)
	page.Click("#use-code")
	page.Fill("#link-code", code.FindStringSubmatch(menu.Screen())[1])
	page.Press("Enter")
	page.WaitText("#returning", "ada")
	menu.Type(terminal.CtrlC)

	term := ada.Open(t, duel...)
	term.WaitFor("Waiting for players")
	sshUser(t, server, "bob").Open(t, "tanks", "duel").WaitFor("ada", "bob")
	room := watch(t, server, "duel")
	shoot(t, term, room, "ada", "bob")
	term.Kill()
	host.Eventually(t, "the seat to be kept", func() bool { return room.score("ada").Away })
	before := room.score("ada")

	page.Go(server.URL("/?game=tanks"))
	page.WaitVisible(fmt.Sprintf("#match[data-seat='%d']", before.Seat))
	page.WaitText("#scores .me", "ada")
	host.Eventually(t, "the browser to hold the seat", func() bool { return room.score("ada").Via == "web" })
	if after := room.score("ada"); after.Away || after.Seat != before.Seat || after.Points < before.Points || after.Points == 0 {
		t.Errorf("dropped as %v, resumed as %v", before, after)
	}
}

// choose moves a menu's marker down to an item, and presses Enter.
func choose(term *terminal.Terminal, label string) {
	term.WaitFor(label)
	marked := regexp.MustCompile(`► .{1,12}`)
	for !strings.Contains(term.Screen(), "► "+label) {
		before := marked.FindString(term.Screen())
		term.Type(terminal.Down)
		term.WaitUntil("the marker to move", func(screen string) bool {
			now := marked.FindString(screen)
			return now != "" && now != before
		})
	}
	term.Type(terminal.Enter)
}
