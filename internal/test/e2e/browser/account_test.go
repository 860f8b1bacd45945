package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/ranks"
	"github.com/hovershell/hovershell/protocol"
)

func TestALinkedBrowserSharesTheAccountUntilItIsRemoved(t *testing.T) {
	server := serve(t)
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "elsewhere", Bots: "off"})
	first := browser.Open(t, server.URL(alone), desktop)
	first.SignUp("ada")
	first.Press("KeyM")
	leave(first)
	first.Click("nav a[href='#/account']")
	first.Fill("#new-name", "grace")
	first.Press("Enter")
	first.WaitText("#rename-error", "taken")
	first.Fill("#new-name", "lovelace")
	first.Press("Enter")
	first.WaitText("#toast", "lovelace")
	first.Click("#new-code")
	first.WaitText("#code-life", "once")

	second := browser.Open(t, server.URL("/"), phone)
	second.Click("#use-code")
	second.Fill("#link-code", "WRONG")
	second.Press("Enter")
	second.WaitText("#code-error", "code")
	second.Fill("#link-code", first.Text("#issued-code"))
	second.Press("Enter")
	second.WaitText("#returning", "lovelace")
	second.Click("#open-settings")
	second.WaitFor("document.querySelector('[name=sound][value=off]').checked")
	second.Press("Escape")

	first.WaitFor("document.querySelectorAll('#devices li').length === 2 && !document.querySelector('#issued-code').textContent")
	first.Click("#devices button")
	first.Click("#question-yes")
	first.WaitFor("document.querySelectorAll('#devices li').length === 1")
	second.WaitText("#toast", "removed from the account")
	second.WaitVisible("#name-form")
}

func TestARoundShowsOnTheLeaderboardAndTheProfile(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/#/leaderboard"), desktop)
	p.WaitText("#standings", "Nobody")
	const name = "<i>a/b?%+&</i>"
	for _, name := range []string{name, "grace"} {
		joinPeer(t, server.HTTP, &protocol.Join{Name: name, Bots: "off", Seats: 2, Seconds: 1})
	}
	p.WaitUntil("the round to be stored", func() bool {
		p.Click("#leaderboard [value=all]")
		p.Click("#leaderboard [value=week]")
		p.WaitGone("#standings .loading")
		return p.Is("document.querySelectorAll('#standings tbody tr').length === 2")
	})
	p.WaitText("#standings", name, "grace", "unrated")
	p.Click("#standings a[href*='%3C']")
	p.WaitText("#player", name, "tanks ffa", "Rating", "No rated rounds yet")

	ranks.FillCharts(t, server.DB())
	p.Reload()
	p.WaitText(".charts", "after 100 rated rounds", "% over 100 rounds", "scatter shot", "12345")
	p.WaitFor("/^From 1003 on .+ to 1125 on .+ Lowest 1003, highest/.test(document.querySelector('.trend[role=img]').ariaLabel)")
	p.Click(".charts a[href='?player=grace']")
	p.WaitText("#player-name", "grace")

	p.ExpectError("404")
	p.Is("location.hash = '#/player/nobody'")
	p.WaitText("#profile .error", "nobody")
}
