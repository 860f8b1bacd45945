package engines

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
)

func TestANewcomerPlaysChatsAndIsRemembered(t *testing.T) {
	inEachEngine(t, func(t *testing.T, open engine) {
		server := host.Start(t)
		p := open(t, server.URL("/"))
		p.WaitText("#preview-scores", "bot")
		p.WaitVisible("#preview canvas")
		p.SignUp("ada")
		p.WaitVisible("#match[data-phase=playing]")
		p.WaitVisible(`#stage canvas[data-view="3d"]`)
		p.Press("/", "'") // which are Firefox's keys for a search
		watched{t, server, "tanks-1", "ada"}.driveAndFire(p)
		p.Say("good game")
		p.WaitText("#chat-log", "ada: good game")

		p.Press("Escape")
		p.Click("#menu-leave")
		p.WaitText("#online", "ada")
		p.Go(server.URL("/"))
		p.WaitText("#returning", "ada")
		p.Click(`a[href="#/account"]`)
		p.WaitText("#devices", "this")

		// In a race a wall stops the snake, so it ends up where it was steered.
		p.Go(server.URL("/?game=snakes&room=den&bots=off&seats=1"))
		p.WaitVisible("#match[data-phase=playing]")
		p.WaitVisible(`#stage svg path[data-seat="1"]`)
		p.Press("ArrowLeft", "KeyW")
		watched{t, server, "den", "ada"}.until(p, "the top wall", func(s sighting) bool { return s.score.Y == 0 })
	})
}

func TestAFriendFollowsAnInvitationBehindHTTPSAndKeepsTheSeat(t *testing.T) {
	inEachEngine(t, func(t *testing.T, open engine) {
		server, page := serveBehindHTTPS(t)
		ada := open(t, page+"?game=tanks&room=duel&bots=off&seats=2&seconds=3600")
		ada.SignUp("ada")
		ada.WaitText("#banner", "Waiting", page+"?game=tanks&room=duel")

		grace := open(t, ada.Text("#invite-url"))
		grace.SignUp("grace")
		ada.WaitText("#scores", "ada", "grace")
		grace.WaitVisible("#match[data-phase=playing]")
		grace.Say("hello")
		ada.WaitText("#chat-log", "grace: hello")

		seat := watched{t, server, "duel", "grace"}
		before := seat.tankID(grace)
		grace.Reload()
		grace.WaitText("#scores .me", "grace")
		grace.WaitText("#chat-log", "grace: hello")
		if after := seat.tankID(grace); after != before {
			t.Errorf("tank %d became %d in a reload", before, after)
		}

		server.Stop()
		grace.WaitText("#connection", "Reconnecting")
		server.Restart()
		grace.WaitGone("#connection")
		grace.WaitVisible("#match[data-phase=playing]")
		seat.driveAndFire(grace)
	})
}
