package browser

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
)

// loseWelcome cuts the line in place of the first answer to a name.
const loseWelcome = `const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (packet) {
	send.call(this, packet);
	if (!globalThis.cut && String.fromCharCode(...packet).includes('lovelace')) { globalThis.cut = true; this.close(); }
};`

func pickSetting(p *browser.Page, setting, value string) {
	p.Click("#open-settings")
	p.Click("[name=" + setting + "][value=" + value + "]")
	p.Press("Escape")
}

func waitSetting(t *testing.T, server *host.Host, name, value string) {
	host.Eventually(t, name+" to be "+value, func() bool { return server.Count("SELECT value = ? FROM settings WHERE name = ?", value, name) == 1 })
}

func TestNoTabOrLostAnswerLosesAnAccount(t *testing.T) {
	server := serve(t)
	first := browser.Open(t, server.URL("/"), browser.Options{NoWebGL: true, ReducedMotion: true, Script: loseWelcome})
	pickSetting(first, "sound", "off")
	first.Go(server.URL("/?reloaded"))
	second := first.NewTab(server.URL("/#/lobby"))
	second.WaitText("#online-count", "2")

	first.Fill("#name", "   ")
	first.Press("Enter")
	first.WaitText("#name-error", "2 to 16")
	first.Fill("#name", "lovelace")
	first.Press("Enter")
	first.WaitText("#returning", "lovelace")
	waitSetting(t, server, "web.sound", "off")

	second.WaitFor("document.querySelector('#online').textContent === 'lovelace'")
	pickSetting(second, "camera", "top")
	first.WaitFor("document.querySelector('[name=camera][value=top]').checked")
	if accounts := server.Count("SELECT count(*) FROM devices"); accounts != 1 {
		t.Errorf("%d devices", accounts)
	}
}

func TestARecoveryCodeAMergeAndDeleting(t *testing.T) {
	server := serve(t)
	still := browser.Options{NoWebGL: true, ReducedMotion: true}
	ada := browser.Open(t, server.URL(alone), still)
	ada.SignUp("ada")
	ada.Click("#open-menu")
	ada.Click("#menu-recovery")
	ada.WaitText("#recovery-code", "-")
	code := ada.Text("#recovery-code")
	ada.Press("Escape")
	leave(ada)
	ada.WaitGone("#recovery-offer")
	browser.Eval[any](ada, "localStorage.clear()")
	ada.Go(server.URL("/?erased#/account"))
	ada.Click("#account-guest a[href$=code]")
	ada.Fill("#link-code", strings.ToLower(code))
	ada.Press("Enter")
	ada.WaitText("#returning", "ada")
	pickSetting(ada, "sound", "off")
	waitSetting(t, server, "web.sound", "off")

	spare := browser.Open(t, server.URL("/?game=tanks&room=brief&bots=off&seats=1&seconds=1"), still)
	spare.SignUp("spare")
	spare.WaitText("#banner-recovery", "recovery code")
	spare.Go(server.URL("/?again#/account"))
	spare.WaitVisible("#recovery-offer")
	spare.Click("#new-code")
	spare.WaitText("#code-life", "once")
	spare.Fill("#relink-code", code)
	spare.Press("Enter")
	spare.Click("#question-yes")
	spare.WaitText("#question-text", "only way into spare")
	spare.Click("#question-yes")
	spare.WaitText("#toast", "You are now ada")
	spare.WaitFor("!document.querySelector('#issued-code').textContent && document.querySelectorAll('#devices li').length === 3")

	// The newer choice outlasts the other browser's return.
	pickSetting(spare, "sound", "on")
	waitSetting(t, server, "web.sound", "on")
	for _, p := range []*browser.Page{ada, spare} {
		p.ExpectError("ERR_CONNECTION")
		p.ExpectError("WebSocket")
	}
	server.Restart()
	ada.WaitGone("#connection")
	ada.WaitFor("document.querySelector('[name=sound][value=on]').checked")

	ada.Click("nav a[href='#/account']")
	browser.Eval[any](ada, "HTMLAnchorElement.prototype.click = () => {}; URL.createObjectURL = (blob) => void blob.text().then((text) => (globalThis.saved = JSON.parse(text)))")
	ada.Click("#download-data")
	ada.WaitFor("globalThis.saved?.name === 'ada' && saved.matches.length > 0")
	ada.Fill("#delete-name", "bob")
	ada.Press("Enter")
	ada.WaitText("#delete-error", "Nothing was deleted")
	ada.WaitFor("document.getElementById('delete-error').getBoundingClientRect().bottom < innerHeight + 1")
	spare.WaitGone("#connection")
	ada.Fill("#delete-name", "ada")
	ada.Press("Enter")
	ada.WaitVisible("#account-guest")
	spare.WaitVisible("#account-guest")
	if left := server.Count("SELECT count(*) FROM players"); left != 0 {
		t.Errorf("%d accounts are left", left)
	}
}

// noteNotice records whether the notice was shown before the server could have answered.
const noteNotice = `addEventListener('DOMContentLoaded', () => {
	globalThis.atFirst = !document.getElementById('recovery-offer').hidden;
})`

func TestTheRecoveryNoticeNeverMovesAPageThatIsShown(t *testing.T) {
	server := serve(t)
	ada := browser.Open(t, server.URL(alone), browser.Options{NoWebGL: true, ReducedMotion: true, Script: noteNotice})
	ada.SignUp("ada")
	leave(ada)
	ada.Go(server.URL("/?again#/account"))
	ada.WaitText("#recovery-state", "You have none")
	if !ada.Is("atFirst") {
		t.Error("the notice was not there from the start")
	}

	browser.Eval[any](ada, "localStorage.removeItem('hovershell.offer-recovery')")
	ada.Reload()
	ada.WaitText("#recovery-state", "You have none")
	if !ada.Is("document.getElementById('recovery-offer').hidden") {
		t.Error("the notice came late")
	}
	ada.Click("nav a[href='#/leaderboard']")
	ada.WaitVisible("#recovery-offer")
}
