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

func fieldFlags(t *testing.T) []string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "field.txt"), []byte(openField()), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{"--maps", dir}
}

var duel = []string{"tanks", "duel", "--map", "field", "--bots", "off", "--seats", "2", "--time", "1h"}

func TestAKillAcrossClientsSurvivesKill9(t *testing.T) {
	sqlite := need.Program(t, "sqlite3")
	server := host.Spawn(t, host.Build(t), fieldFlags(t)...)
	ada := sshUser(t, server, "ada")
	term := ada.Open(t, duel...)
	term.WaitFor("Waiting for players")
	page := webUser(t, server, "grace", "game=tanks&room=duel")
	page.ExpectError("WebSocket")
	term.WaitFor("grace")
	page.WaitText("#scores", "ada", "grace")

	hunt(t, term, watch(t, server, "duel"), "ada", "grace")
	term.WaitFor("ada » grace")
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
	server := host.Start(t, fieldFlags(t)...)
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
	hunt(t, term, room, "ada", "bob")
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
