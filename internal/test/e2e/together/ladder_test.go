package together

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

func TestTheBotLadderIsFoundAndWatchedFromBothLobbies(t *testing.T) {
	t.Parallel()
	server := host.Start(t)
	for _, name := range []string{"rusty", "tin"} {
		stepped.SeatTarget(t, server.WebSocket(), &protocol.Join{Name: name, Bot: true})
	}

	term := sshUser(t, server, "ada").Open(t)
	term.WaitFor("What is your name?")
	term.Type(terminal.Enter)
	term.WaitFor("Play tanks")
	term.Type(strings.Repeat(terminal.Down, 4))
	term.WaitFor("► Lobby")
	term.Type(terminal.Enter)
	term.WaitFor("ladder-1", "2 bots")
	term.Type(terminal.Up + terminal.Enter)
	term.WaitFor("watching the bot ladder", "rusty", "tin")
	term.Type(terminal.Esc)
	term.WaitFor("Back to the game")
	if strings.Contains(term.Screen(), "Take a seat") {
		t.Error("the terminal offers a seat")
	}

	page := browser.Open(t, server.URL("/#/lobby"), cheap)
	page.WaitText("#rooms", "ladder-1", "bot ladder", "2/8 players")
	page.WaitGone("#rooms .join")
	page.Click("#rooms .watch")
	page.WaitText("#status", "Watching the bot ladder")
	page.WaitText("#scores", "rusty", "tin")
	page.Press("Escape")
	page.WaitVisible("#menu-invite")
	page.WaitGone("#menu-sit")
}
