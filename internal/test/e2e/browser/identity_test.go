package browser

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/store"
)

var plain = browser.Options{NoWebGL: true, ReducedMotion: true}

// signedUp opens a browser that has a new account, and shows that account's page.
func signedUp(t *testing.T, server *host.Host, name string) *browser.Page {
	p := browser.Open(t, server.URL(alone), plain)
	p.SignUp(name)
	leave(p)
	p.Click("nav a[href='#/account']")
	return p
}

func waitChecked(p *browser.Page, setting, value string) {
	p.WaitFor("document.querySelector('[name=" + setting + "][value=" + value + "]').checked")
}

func TestATokenOutlastsAServerThatDoesNotKnowIt(t *testing.T) {
	server := serve(t)
	restore := func(file string) (replaced string) {
		server.Stop()
		done, err := store.Restore(t.Context(), server.Data, file, slog.New(slog.DiscardHandler))
		check(t, err)
		server.Restart()
		return done.Replaced
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(t, store.Backup(t.Context(), server.Data, backup))
	p := signedUp(t, server, "ada")
	expectOutage(p)
	p.Go(server.URL("/"))
	p.WaitText("#returning", "ada")

	withAda := restore(backup)
	p.WaitVisible("#unknown-account")
	p.Reload()
	p.Click("#retry-account")
	p.WaitVisible("#name-form")
	restore(withAda)
	p.WaitText("#returning", "ada")
	p.WaitGone("#unknown-account")

	// Even a player who gave up and took a new name gets the first account back.
	restore(backup)
	p.WaitVisible("#unknown-account")
	p.SignUp("meanwhile")
	leave(p)
	p.Go(server.URL("/"))
	p.WaitText("#returning", "meanwhile")
	restore(withAda)
	p.WaitText("#returning", "ada")
}

func TestTwoTabsThatSubmitNamesAtOnceMakeOneAccount(t *testing.T) {
	server := serve(t)
	first := browser.Open(t, server.URL("/"), plain)
	tabs := []*browser.Page{first, first.NewTab(server.URL("/"))}
	for _, tab := range tabs {
		tab.WaitVisible("#name-form")
	}
	// A tab that is busy hears nothing of the other's storage until it has submitted.
	at := time.Now().Add(2 * time.Second).UnixMilli()
	for i, tab := range tabs {
		browser.Eval[any](tab, fmt.Sprintf(`void setTimeout(() => {
			while (Date.now() < %d);
			document.getElementById('name').value = 'name%d';
			document.getElementById('name-form').requestSubmit();
			globalThis.submitted = true;
		}, 200)`, at, i))
	}
	for _, tab := range tabs {
		tab.WaitFor("globalThis.submitted && document.getElementById('returning-name').textContent.startsWith('name')")
	}
	if accounts := server.Count("SELECT count(*) FROM players"); accounts != 1 {
		t.Errorf("%d accounts", accounts)
	}
}

func TestLinkedBrowsersHaveOneSetOfSettingsAndAWorkingRecoveryCode(t *testing.T) {
	server := serve(t)
	ada := signedUp(t, server, "ada")
	ada.Click("#account [data-recovery]")
	ada.WaitText("#recovery-code", "-")
	code := ada.Text("#recovery-code")
	ada.Press("Escape")
	pickSetting(ada, "sound", "off")
	ada.Click("#new-code")
	ada.WaitText("#code-life", "once")

	spare := signedUp(t, server, "spare")
	pickSetting(spare, "camera", "top")
	waitSetting(t, server, "web.camera", "top")
	spare.Fill("#relink-code", ada.Text("#issued-code"))
	spare.Press("Enter")
	spare.Click("#question-yes")
	spare.WaitFor("document.getElementById('new-name').value === 'ada' || document.getElementById('question-yes').textContent === 'Merge them'")
	if spare.Is("document.getElementById('question').open") { // its short round was stored
		spare.Click("#question-yes")
	}
	waitChecked(spare, "sound", "off")
	waitChecked(spare, "camera", "chase")

	pickSetting(spare, "chat", "hidden")
	waitChecked(ada, "chat", "hidden")
	pickSetting(ada, "sound", "on")
	waitChecked(spare, "sound", "on")
	waitSetting(t, server, "web.sound", "on")
	if server.Count("SELECT count(*) FROM settings WHERE name = 'web.camera'") != 0 {
		t.Error("the survivor has the merged account's camera")
	}

	spare.Click("#devices button")
	spare.WaitText("#question-text", "recovery code")
	spare.Click("#question-yes")
	spare.WaitText("#recovery-code", "-")
	replacement := spare.Text("#recovery-code")
	ada.WaitVisible("#account-guest")
	ada.Click("#account-guest a[href$=code]")
	ada.Fill("#link-code", code)
	ada.Press("Enter")
	ada.WaitText("#code-error", "no longer works")
	ada.Fill("#link-code", replacement)
	ada.Press("Enter")
	ada.WaitText("#returning", "ada")
}
