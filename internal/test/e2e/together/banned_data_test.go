package together

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestABannedBrowserCanDownloadAndDeleteItsDataAndStaysBanned(t *testing.T) {
	t.Parallel()
	server, boss := startWithAdmin(t)
	page := webUser(t, server, "mallory", "game=snakes")
	page.ExpectError("400")
	boss.Run(t, "ban", "mallory", "--reason", "spam")
	page.WaitVisible("#banned #download-data")
	page.Reload()
	browser.Eval[any](page, "HTMLAnchorElement.prototype.click = () => {}; URL.createObjectURL = (blob) => void blob.text().then((text) => (globalThis.saved = JSON.parse(text)))")
	page.Click("#banned #download-data")
	page.WaitFor("globalThis.saved?.name === 'mallory'")
	page.Fill("#delete-name", "ada")
	page.Press("Enter")
	page.WaitText("#delete-error", "Nothing was deleted", "mallory")
	page.Fill("#delete-name", "mallory")
	page.Press("Enter")
	page.WaitText("#toast", "have been deleted", "The ban stays")
	if left := server.Count("SELECT count(*) FROM players"); left != 0 {
		t.Errorf("%d accounts are left", left)
	}
	page.Reload()
	page.WaitText("#connection", "banned")

	boss.Run(t, "unban", "mallory")
	page.Reload()
	page.WaitText("#games", "snakes")
	page.WaitGone("#connection")
}

func TestABannedKeyCanDownloadAndDeleteItsDataAndStaysBanned(t *testing.T) {
	t.Parallel()
	server, boss := startWithAdmin(t)
	mallory := terminal.SSH{Addr: server.SSH, User: "mallory", Key: terminal.NewKey(t)}
	match := mallory.Open(t, "snakes")
	match.WaitFor("mallory")
	boss.Run(t, "ban", "mallory", "--reason", "spam")
	for _, step := range []struct {
		command string
		code    int
		says    string
	}{
		{"top", 1, "Reason: spam\nYou can still download or delete your data."},
		{"export", 0, `"name":"mallory"`},
		{"erase ada", 1, "Nothing was deleted"},
		{"erase mallory", 0, "Deleted mallory."},
		{"export", 1, "banned from this server for good"},
		{"menu", 1, "banned from this server for good"},
	} {
		if got := mallory.Run(t, step.command); got.Code != step.code || !strings.Contains(got.Stdout+got.Stderr, step.says) {
			t.Errorf("%s: %+v", step.command, got)
		}
	}
}
