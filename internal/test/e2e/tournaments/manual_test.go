package tournaments

import (
	"os"
	"regexp"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestTheOrganisersPageWorksWordForWord(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../../docs/organising.md")
	check(t, err)
	commands := regexp.MustCompile(`(?m)^ +ssh (-t )?play\.example\.com (.+)$`).FindAllStringSubmatch(string(page), -1)
	next := func(terminal bool) string {
		t.Helper()
		if len(commands) == 0 || (commands[0][1] != "") != terminal {
			t.Fatalf("the page's next commands are %q", commands)
		}
		line := commands[0][2]
		commands = commands[1:]
		return line
	}
	h := host.Start(t, "--public-url", "https://play.example.com")
	olga := person(t, h, "olga")

	link := regexp.MustCompile("`(https://.+?)`").FindSubmatch(page)[1]
	run(t, olga, next(false), "best of 3", string(link))
	enter, players := next(true), map[string]*terminal.Terminal{}
	for _, name := range []string{"ada", "bob", "cy", "di"} {
		players[name] = person(t, h, name).Open(t, enter)
		players[name].WaitFor("You have entered")
	}
	screen := olga.Open(t, next(true))
	screen.WaitFor("open, 4 entrants", "ada", "di")
	run(t, olga, next(false), "4 entrants", "bob")
	run(t, olga, next(false), "has started")
	players["cy"].WaitFor("friday.2", "bob")
	screen.WaitFor("1:5")

	run(t, olga, next(false), "is paused")
	run(t, olga, next(false), "cy wins by the organiser's ruling")
	players["bob"].WaitFor("You are out")
	run(t, olga, next(false), "ada is out")
	players["ada"].WaitFor("You are no longer in")
	players["di"].WaitFor("The organiser has paused it")
	run(t, olga, next(false), "goes on")
	players["di"].WaitFor("friday.3", "cy")

	host.Eventually(t, "the round that the drop cut short", func() bool { return h.Count("SELECT count(*) FROM match_results WHERE room = 'friday.1'") == 2 })
	run(t, olga, next(false), "round,ended,room,", "friday.1,tanks,ffa")
	run(t, olga, next(false), "is cancelled")
	players["cy"].WaitFor("It was cancelled")

	run(t, olga, next(false), "Starts Fri", "17:00 CE", "every week", "https://play.example.com/events.ics")
	run(t, person(t, h, "eve"), next(false), "You have entered")
	if len(commands) > 0 {
		t.Errorf("these commands were not tried: %q", commands)
	}
}
