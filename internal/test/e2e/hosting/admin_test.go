package hosting

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func expectRefused(t *testing.T, client terminal.SSH, command string, says ...string) {
	t.Helper()
	result := client.Run(t, command)
	if result.Code == 0 {
		t.Errorf("%s was allowed: %+v", command, result)
	}
	expect(t, result.Stdout+result.Stderr, says...)
}

func TestBansLastOverARestartForSSHAndBrowsersAlike(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	url, ada := "ws://"+s.http+"/ws", s.player("ada")
	tab := visitor{}.join(t, url, message{"name": "ada"})
	tab.send("NewLinkCode", nil)
	ada.Run(t, "link", fmt.Sprint(tab.awaitText("LinkCode", "")["code"]))
	far, guest := visitor{from: elsewhere(t)}, terminal.SSH{Addr: s.ssh, Options: []string{"-b", elsewhere(t)}}
	term := guest.Open(t, "tanks")
	term.WaitFor("guest-")

	s.admin(`ban ada --reason "spam in chat"`)
	tab.awaitText("Bye", "spam in chat")
	s.admin("ban", far.from, "--for", "7d", "--reason", "flooding")
	term.WaitFor("banned", "flooding")
	s.stop()
	s.start()

	returning := message{"token": tab.joined["token"]}
	expectRefused(t, ada, "top", "banned", "for good", "spam in chat")
	visitor{}.ask(t, url, "Join", returning).awaitText("Error", "spam in chat")
	expectRefused(t, guest, "top", "banned", "until", "flooding")
	far.ask(t, url, "Join", message{"name": "eve"}).awaitText("Error", "flooding")

	s.admin("unban", "ada")
	s.admin("unban", far.from)
	far.join(t, url, returning)
	s.stop()
	expect(t, s.query(`SELECT group_concat(action || ' ' || target) FROM admin_actions`), "ban ada,ban 127.0.0.2/32,unban ada,unban 127.0.0.2/32")
}

func TestABannedBrowserIsToldWhyAfterARestart(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	address := "http://" + s.http + "/?game=tanks&room=duel"
	page := browser.Open(t, address, browser.Options{NoWebGL: true})
	page.SignUp("bob")
	s.admin("ban", "bob", "--reason", "cheating")
	page.WaitText("body", "banned", "cheating")
	page.Go("about:blank")
	s.stop()
	s.start()
	page.Go(address)
	page.WaitText("body", "banned", "cheating")
}

func TestAdminKeysAreReadAgainOnSIGHUP(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	former, next := terminal.SSH{Addr: s.ssh, Key: s.adminKey}, s.player("ada")
	expectRefused(t, next, "who", "admin key")

	writeFile(t, s.adminKeys, next.Key.Authorized()+"\nnot a key\n")
	s.signal(syscall.SIGHUP)
	s.waitOutput("the old ones stay")
	s.admin("who")

	writeFile(t, s.adminKeys, next.Key.Authorized())
	s.signal(syscall.SIGHUP)
	s.waitOutput("keys reloaded")
	s.adminKey = next.Key
	s.admin("who")
	expectRefused(t, former, "who", "admin key")
}

func TestAPrivateServerAdmitsListedKeysOnly(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada := s.player("ada")
	s.start("--private", "--player-keys", writeFile(t, filepath.Join(s.dir, "friends"), ada.Key.Authorized()), "--name", "Clubhouse", "--motd", "Finals tonight")
	expectRefused(t, s.player("eve"), "top", "private")
	expectRefused(t, terminal.SSH{Addr: s.ssh}, "top", "private")
	visitor{}.ask(t, "ws://"+s.http+"/ws", "Join", message{"name": "eve"}).awaitText("Error", "private")
	ada.Open(t, "tanks").WaitFor("ada")
	ada.Open(t, "menu").WaitFor("Clubhouse", "Finals tonight")
}

func TestAMistakeStopsTheStartWithItsRemedy(t *testing.T) {
	t.Parallel()
	running, s := newServer(t).start(), newServer(t)
	maps := filepath.Join(s.dir, "maps")
	check(t, os.Mkdir(maps, 0o755))
	writeFile(t, filepath.Join(maps, "yard.txt"), "...\n.?.\n")
	for _, c := range []struct{ args, says []string }{
		{[]string{"--ssh", running.ssh}, []string{running.ssh, "already in use", "--ssh"}},
		{[]string{"--http", running.http}, []string{running.http, "already in use", "--http"}},
		{[]string{"--metrics", running.http}, []string{"already in use", "--metrics"}},
		{[]string{"--data", filepath.Join(running.dir, "data")}, []string{"in use by another server"}},
		{[]string{"--domain", "https://play.example.com"}, []string{"such as play.example.com"}},
		{[]string{"--domain", "localhost"}, []string{"such as play.example.com"}},
		{[]string{"--proxy-protocol"}, []string{"--trusted-proxies"}},
		{[]string{"--maps", maps}, []string{"yard.txt", "line 2"}},
	} {
		expect(t, s.refusal(c.args...), c.says...)
	}
}
