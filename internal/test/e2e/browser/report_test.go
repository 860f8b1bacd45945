package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/hook"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

func TestAPhoneReportsALineAndSeesItGo(t *testing.T) {
	key, keys := terminal.NewKey(t), filepath.Join(t.TempDir(), "admins")
	check(t, os.WriteFile(keys, []byte(key.Authorized()), 0o600))
	public, private := hook.Start(t), hook.Start(t)
	server := serve(t, "--admin-keys", keys, "--webhook", public.Address, "--admin-webhook", private.Address)
	admin := func(command ...string) string {
		t.Helper()
		result := terminal.SSH{Addr: server.SSH, Key: key}.Run(t, command...)
		if result.Code != 0 {
			t.Fatalf("%q: %+v", command, result)
		}
		return result.Stdout
	}
	troll := joinPeer(t, server.HTTP, &protocol.Join{Name: "troll", Room: "den", Bots: "off"})
	for _, line := range []string{"first insult", "second insult"} {
		check(t, troll.SendSay(&protocol.Say{Channel: "lobby", Text: line}))
	}
	p := browser.Open(t, server.URL("/#/lobby"), phone)
	p.WaitText("#chat-log", "first insult", "second insult")
	p.WaitText("#online", "troll") // this list comes later, and pushes the chat down

	p.Click("#chat-log .lobby .text")
	p.Click("#chat-log .tapped .report")
	p.WaitText("#report-title", "Report troll")
	p.Fill("#report-reason", "he is rude")
	p.Click("#report-form button")
	p.WaitText("#chat-log", "Reported troll")
	p.WaitGone("#report")
	if post := private.Next("report"); !strings.Contains(post.Text, "reports troll: he is rude") || !strings.HasSuffix(post.URL, "/admin/#/reports/1") {
		t.Errorf("the admins' webhook got %+v", post)
	}
	// The public one's first post is of something later.
	check(t, troll.SendSay(&protocol.Say{Text: "/call"}))
	public.Next("call")

	var first string
	for line := range strings.Lines(admin("reports", "show", "1")) {
		if strings.Contains(line, "first insult") {
			first = strings.Fields(line)[0]
		}
	}
	shows := func(text string) string {
		return "document.getElementById('chat-log').textContent.includes('" + text + "')"
	}
	admin("remove", first)
	p.WaitFor("!" + shows("first insult") + " && " + shows("second insult"))
	admin("motd", "'Be kind.\nCup on Friday.'")
	p.WaitFor(`document.getElementById('motd').textContent === 'Be kind.\nCup on Friday.'`)

	// The tab keeps its lines while it is elsewhere, and so misses the ban.
	p.Go("about:blank")
	admin("ban", "troll")
	p.Go(server.URL("/#/lobby"))
	p.WaitFor(shows("Reported troll") + " && !" + shows("second insult"))
}
