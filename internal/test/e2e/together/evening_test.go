package together

import (
	"encoding/csv"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// pick moves a terminal's menu to an item, and chooses it.
func pick(term *terminal.Terminal, label string) {
	term.WaitFor(label)
	for !strings.Contains(term.Screen(), "► "+label) {
		before := regexp.MustCompile(`►( \S+)+`).FindString(term.Screen())
		term.Type(terminal.Down)
		term.WaitGone(before)
	}
	term.Type(terminal.Enter)
}

func TestAnOwnerRunsARoomFromEitherClient(t *testing.T) {
	t.Parallel()
	server := host.Start(t)
	page := webUser(t, server, "grace", "room=club&mode=teams&bots=off")
	bob, troll := sshUser(t, server, "bob"), sshUser(t, server, "troll")
	term, heckler := bob.Open(t, "tanks", "club"), troll.Open(t, "tanks", "club")
	page.WaitText("#results", "bob", "troll")
	say(heckler, "/lock")
	heckler.WaitFor("Only grace")

	page.Click("#banner-room")
	page.WaitText("#room-standing", "owns it", "kept for a week")
	page.Click("#room-people [data-key=troll] .kick")
	heckler.WaitFor("kicked from room club")
	if again := troll.Open(t, "tanks", "club"); again.ExitCode() == 0 || !strings.Contains(again.Screen(), "kept out") {
		t.Errorf("the kicked player got:\n%s", again.Screen())
	}
	page.Click("#room-blue")
	page.WaitText("#room-people [data-key=grace]", "blue")
	term.Type("o")
	pick(term, "Play for blue")
	page.WaitText("#room-people [data-key=bob]", "blue")
	page.Choose("#room-option-bot-count", "3")
	page.Click("#room-set")
	term.WaitFor("3 normal bots")
	page.Click("#room-people [data-key=bob] .owner")
	page.Click("#question-yes")
	page.WaitGone("#room-orders")

	pick(term, "Lock the room")
	page.WaitText("#room-standing", "bob", "It is locked")
	term.Type("o")
	term.WaitGone("Unlock the room")
	say(term, "/set time 2s")
	say(term, "/restart")
	pick(term, "Restart it")
	page.WaitText("#room-totals", "grace", "bob")
	say(term, "/set time 1h")
	term.WaitFor("all wins")

	rows, err := csv.NewReader(strings.NewReader(bob.Run(t, "results", "club", "--csv").Stdout)).ReadAll()
	if err != nil || len(rows) < 6 || rows[0][0] != "\ufeffround" || rows[0][7] != "name" {
		t.Fatalf("results as CSV: %q, %v", rows, err)
	}
	for _, row := range rows[1:] {
		if (row[10] == "blue") != (row[7] == "grace" || row[7] == "bob") {
			t.Errorf("the people did not play together against the bots: %q", row)
		}
	}
	var rounds []struct{ Players []struct{ Name string } }
	if err := json.Unmarshal([]byte(bob.Run(t, "results", "club", "--json").Stdout), &rounds); err != nil || len(rounds[0].Players) != 5 {
		t.Errorf("results as JSON: %+v, %v", rounds, err)
	}
	if outsider := troll.Run(t, "results", "club"); outsider.Code == 0 || outsider.Stdout != "" {
		t.Errorf("someone who did not play got %+v", outsider)
	}
	page.Is(`URL.createObjectURL = (file) => (file.arrayBuffer().then((bytes) => (window.saved = new TextDecoder('utf-8', {ignoreBOM: true}).decode(bytes))), '#')`)
	page.Click("#room-download")
	page.WaitFor(`window.saved?.startsWith('\ufeffround,ended,') && window.saved.includes(',grace,')`)
}

func TestARoundGoesOnAfterARestartInBothClients(t *testing.T) {
	t.Parallel()
	server := host.Start(t)
	page := webUser(t, server, "grace", "room=club&bots=off&seats=2&map=canyon&seconds=600")
	page.ExpectError("WebSocket connection")
	page.ExpectError("Failed to load resource: net::")
	bob := sshUser(t, server, "bob")
	term := bob.Open(t, "tanks", "club")
	page.WaitText("#clock", "9:5")

	server.Stop()
	term.ExitCode()
	command := regexp.MustCompile(`Come back with: ssh -t -p \d+ \S+ (.*)`).FindStringSubmatch(term.Screen())
	if command == nil {
		t.Fatalf("no command to come back with:\n%s", term.Screen())
	}
	server.Restart()
	page.WaitText("#banner", "Paused", "The server has restarted")
	clock := page.Text("#clock")
	if !strings.HasPrefix(clock, "9:") || server.Count("SELECT count(*) FROM matches") != 0 {
		t.Errorf("the round was not kept: its clock shows %s", clock)
	}

	term = bob.Open(t, strings.Fields(command[1])...)
	term.WaitFor("canyon", "►2 bob", " 9:")
	page.WaitVisible("#match[data-phase=playing][data-seat='1']")
	if now := browser.Eval[string](page, "document.getElementById('clock').textContent"); now > clock {
		t.Errorf("the clock stood at %s, and went on from %s", clock, now)
	}
}
