package tournaments

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
)

func TestAPhoneOrganisesALeagueThatAProjectorFollows(t *testing.T) {
	t.Parallel()
	h := serve(t)
	olga := browser.Open(t, h.URL("/?game=draw&room=den"), browser.Options{Phone: true, NoWebGL: true})
	olga.SignUp("olga")
	olga.Go(h.URL("/#/tournaments"))
	olga.WaitVisible("#organise")
	olga.Choose("#organise-format", "league")
	olga.Fill("#organise-name", "my cup")
	olga.Press("Enter")
	olga.WaitText("#organise-error", "letters, digits and hyphens")
	olga.Fill("#organise-name", "Cup")
	olga.Press("Enter")
	olga.WaitText("#tournament-url", "?tournament=cup")
	bots := enterBots(t, h, "cog", "rusty", "tin", "zinc")

	olga.WaitText("#chart", "zinc")
	olga.Click("#order-drop")
	olga.Click(`#pick input[value=zinc]`)
	olga.Click("#pick-yes")
	olga.WaitText("#tournament-progress", "3 entrants")
	olga.Click("#order-start")
	olga.Click("#question-yes")
	olga.WaitText("#chart .tables", "cog", "rusty", "tin")
	if !olga.Is("document.documentElement.scrollWidth <= innerWidth") {
		t.Error("the bracket is wider than the phone")
	}

	projector := browser.Open(t, h.URL("/?tournament=cup&watch"), browser.Options{NoWebGL: true})
	projector.WaitText("#scores", "rusty", "tin")
	olga.Click("#pairing-1")
	olga.Click(`#pick input[value=tin]`)
	olga.Click("#pick-yes")
	projector.WaitText("#scores", "cog", "tin")
	olga.Click("#order-pause")
	olga.WaitText("#tournament-progress", "paused")
	bots[0].fires.Store(true)
	projector.WaitText("#tournament-progress", "paused")
	olga.WaitVisible("#tournament-download")
	olga.Click("#order-cancel")
	olga.Click("#question-yes")
	projector.WaitText("#tournament-progress", "cancelled")
	const decided = `SELECT group_concat(name || ' ' || decision, ',' ORDER BY number) FROM tournament_matches WHERE won`
	if got := query(t, h, decided); got != "tin ruled,cog played" {
		t.Errorf("the matches went %q", got)
	}

	projector.Choose("#tournament-stage", "2")
	projector.Click("#pairing-2")
	projector.Click("#pick-replays a")
	projector.WaitText("#replay-follow", "cog", "tin")
	projector.Press("Escape")
	projector.Click("#menu-leave")
	projector.WaitText("#tournament-progress", "cancelled")
}
