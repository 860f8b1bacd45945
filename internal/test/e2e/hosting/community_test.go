package hosting

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/hook"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestTheCommunityPageWorksWordForWord(t *testing.T) {
	t.Parallel()
	const site, ctrlY = "https://play.example.com", "\x19"
	page := source(t, "docs/community.md")
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1)
	next := func() (block string) {
		block, blocks = blocks[0][1], blocks[1:]
		return block
	}
	s, channel := newServer(t).start(), hook.Start(t)
	settings := writeFile(t, filepath.Join(t.TempDir(), "hovershell.env"), "HOVERSHELL_PUBLIC_URL="+site+"\n")
	// The test is the service manager: it restarts the server with the file's variables.
	onTheServer := func() {
		script := strings.NewReplacer("ADDRESS", channel.Address, "/etc/hovershell/hovershell.env", settings).Replace(next())
		expect(t, run(t, s.dir, nil, "sh", "-ec", `sudo() { "$@"; }; systemctl() { echo "$@"; }; `+script), "restart hovershell")
		s.stop()
		s.env = strings.Split(strings.TrimSpace(run(t, s.dir, nil, "sh", "-ac", `. "$0"; env | grep ^HOVERSHELL_`, settings)), "\n")
		s.start()
	}
	// Options that come before the page's own lead its ssh to this server.
	admin := terminal.SSH{Addr: s.ssh, Key: s.adminKey}
	options := append(admin.Isolation(), "-o", "HostName=127.0.0.1", "-p", portOf(s.ssh), "-l", "olga")
	atHome := func() *terminal.Terminal {
		return terminal.Start(t, terminal.Window{}, "sh", "-c", `ssh() { command ssh '`+strings.Join(options, "' '")+`' "$@"; }; `+next())
	}
	get := func(link string) string {
		expect(t, page, "`"+site+link+"`")
		return visitor{}.get(t, "http://"+s.http+link)
	}

	onTheServer()
	admin.User = "olga"
	first := admin.Open(t, "tanks", "den")
	first.WaitFor("den")
	first.Kill()

	regular := atHome()
	regular.WaitFor("Waiting until someone")
	caller := atHome()
	caller.WaitFor("Ctrl+Y call for opponents")
	caller.Type(ctrlY)
	regular.WaitFor("is looking for a game of tanks", "Ctrl+Y")
	regular.Type(ctrlY)
	caller.WaitFor("olga")
	call := channel.Next("call")
	_, said, _ := strings.Cut(call.Text, " ")
	expect(t, page, `{"event":"call","text":"ada `+said+`","url":"`+call.URL+`"}`)

	for _, answer := range []string{site + "/?tournament=friday", "friday"} {
		shell := atHome()
		if shell.ExitCode() != 0 {
			t.Fatal(shell.Screen())
		}
		expect(t, shell.Raw(), answer)
	}
	expect(t, s.admin("tournament", "show", "friday"), "olga", "17:00")

	onTheServer()
	expect(t, get("/"), `og:title" content="Tank Club`, "og:description", "og:image")
	expect(t, get("/?tournament=friday"), `og:title" content="Tournament friday · Tank Club`, "og:image")
	expect(t, get("/events.ics"), "BEGIN:VEVENT", "friday")

	onTheServer()
	// Shortly before five on a Friday, the weekly one is announced too.
	s.admin("tournament", "cancel", "friday")
	unheard := s.player("ada").Open(t, "snakes")
	unheard.WaitFor("Ctrl+Y call for opponents")
	unheard.Type(ctrlY)
	unheard.WaitFor("Your call is out")
	s.admin("tournament", "create", "soon", "--at", time.Now().Add(9*time.Minute).Format(time.RFC3339))
	post := channel.Next("event")
	for strings.Contains(post.Text, "friday") {
		post = channel.Next("event")
	}
	expect(t, post.Text+" "+post.URL, "soon starts in", site+"/?tournament=soon")
	if len(blocks) > 0 {
		t.Errorf("these commands were not tried: %q", blocks)
	}
}
