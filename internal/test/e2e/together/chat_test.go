package together

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestChatCrossesClientsAndTeamChatStaysInTheTeam(t *testing.T) {
	t.Parallel()
	server := host.Start(t)
	blue := sshUser(t, server, "ada").Open(t, "tanks", "war", "--mode", "teams", "--bots", "off")
	blue.WaitFor("Waiting for players")
	red := sshUser(t, server, "rex").Open(t, "tanks", "war")
	red.WaitFor("ada", "rex")
	bluePage := webUser(t, server, "grace", "game=tanks&room=war")
	spectator := sshUser(t, server, "sam").Open(t, "watch", "war")
	spectator.WaitFor("ada", "rex", "grace")
	room := watch(t, server, "war")
	if ada, rex, grace := room.score("ada"), room.score("rex"), room.score("grace"); ada.Team != grace.Team || ada.Team == rex.Team {
		t.Fatalf("teams: %v, %v, %v", ada, rex, grace)
	}

	say(blue, "/team flank-left")
	bluePage.WaitText("#chat-log", "flank-left")
	bluePage.Say("/team covering-you")
	blue.WaitFor("covering-you")
	say(red, "/team red-secret")
	red.WaitFor("red-secret")

	// Lines arrive in order, so whoever has these would have had the ones above.
	bluePage.Say("<b>hello</b> terminal")
	for _, term := range []*terminal.Terminal{blue, red, spectator} {
		term.WaitFor("<b>hello</b> terminal")
	}
	say(red, "<i>hello</i> browser")
	bluePage.WaitText("#chat-log", "<i>hello</i> browser")

	for who, seen := range map[string]string{"the other team": red.Raw(), "a spectator": spectator.Raw()} {
		if strings.Contains(seen, "flank") || strings.Contains(seen, "covering") {
			t.Errorf("%s saw blue's team chat", who)
		}
	}
	if strings.Contains(bluePage.Text("#chat-log")+spectator.Raw(), "secret") {
		t.Error("red's team chat got out")
	}
}
