package together

import (
	"regexp"
	"testing"

	"github.com/hovershell/hovershell/internal/test/firstshot"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
)

func TestBothClientsKeepTheResultWhenTheWinnerGoes(t *testing.T) {
	t.Parallel()
	ticks := make(chan struct{})
	defer close(ticks)
	pass := func() {
		for range 3 {
			ticks <- struct{}{}
		}
	}
	game := firstshot.Game("press", ticks)
	game.FillTo = 1
	server := host.StartServer(t, server.New(game))
	page := webUser(t, server, "grace", "game=press")
	page.WaitText("#scores", "grace")
	loser, winner := sshUser(t, server, "bob").Open(t, "press"), sshUser(t, server, "ada").Open(t, "press")
	loser.WaitFor("bob", "ada")
	winner.WaitFor("bob", "ada")
	// Everyone must have been there for the first half.
	room := watch(t, server, "press-1")
	halfTime := room.state.Load().Tick
	host.Eventually(t, "the second half", func() bool { return room.state.Load().Tick > max(2*halfTime, halfTime+50) })

	winner.Type(" ")
	pass()
	host.Eventually(t, "the result to be stored", func() bool { return server.Count("SELECT sum(rated) FROM match_results WHERE room = 'press-1'") == 3 })
	winner.Type(terminal.CtrlC)
	winner.ExitCode()
	pass()

	rows := regexp.MustCompile(`(?s)ada wins!.*1 ada +7 +0 +0 +\+4 .*► 2 bob +0 +0 +0 +-8 .*Next round in`)
	loser.WaitUntil("the result, after ada left", func(screen string) bool {
		return rows.MatchString(screen) && regexp.MustCompile(`ada left`).MatchString(screen)
	})
	page.WaitText("#chat-log", "ada left")
	page.WaitText("#banner", "ada wins", "+4", "Next round in")
	page.WaitText("#banner-title bdi", "ada")
	page.WaitText("#results .me", "grace", "-8")
}
