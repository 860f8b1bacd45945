package together

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func startWithAdmin(t *testing.T, flags ...string) (*host.Host, terminal.SSH) {
	key, file := terminal.NewKey(t), filepath.Join(t.TempDir(), "admins")
	if err := os.WriteFile(file, []byte(key.Authorized()), 0o600); err != nil {
		t.Fatal(err)
	}
	server := host.Start(t, append(flags, "--admin-keys", file)...)
	return server, terminal.SSH{Addr: server.SSH, User: "boss", Key: key}
}

func TestABannedBrowserIsToldWhyUntilTheBanIsLifted(t *testing.T) {
	t.Parallel()
	server, boss := startWithAdmin(t)
	page := webUser(t, server, "mallory", "game=snakes")
	boss.Run(t, "ban", "mallory", "--reason", "spam")
	page.WaitText("#connection", "banned", "spam")
	page.Go(server.URL("/"))
	page.WaitText("#connection", "banned", "spam")
	page.WaitGone("#greeting")
	page.Click("#play")
	page.WaitText("#toast", "banned", "spam")

	boss.Run(t, "unban", "mallory")
	page.Click("#play")
	page.WaitText("#scores .me", "mallory")
	page.WaitGone("#connection")

	// Any page gives way to the notice, and comes back by itself.
	boss.Run(t, "ban", "mallory", "--reason", "more spam")
	page.WaitText("#connection", "more spam")
	page.WaitGone("#match")
	page.Reload()
	page.WaitText("#connection", "more spam")
	page.WaitVisible("#banned")
	if page.Is("document.querySelector('#lobby').checkVisibility() || document.querySelector('nav').checkVisibility() || document.querySelector('#toast p')") {
		t.Error("the notice is not alone")
	}
	boss.Run(t, "unban", "mallory")
	page.WaitText("#games", "snakes")
	page.WaitFor("!document.body.innerText.includes('banned')")
}

func TestAPrivateServerShowsOneWayInAndThenTheWholeSite(t *testing.T) {
	t.Parallel()
	server, boss := startWithAdmin(t, "--private")
	page := browser.Open(t, server.URL("/#/lobby"), cheap)
	page.ExpectError("403")
	page.WaitText("#code-form", "This server is private")
	page.WaitText("#ssh-command", "ssh ")
	if shown := page.Text("#connection, #toast"); regexp.MustCompile(`Send Join|lost`).MatchString(shown) {
		t.Errorf("the notices say %q", shown)
	}
	for _, selector := range []string{"#name-form", "nav", ".live", "#connection"} {
		page.WaitGone(selector)
	}

	menu := boss.Open(t)
	menu.WaitFor("What is your name?")
	menu.Type(terminal.Enter)
	choose(menu, "Account")
	choose(menu, "Make a link code")
	code := regexp.MustCompile(`Link code +(\S{4}-\S{4})`)
	menu.WaitUntil("a link code", code.MatchString)
	page.Fill("#link-code", code.FindStringSubmatch(menu.Screen())[1])
	page.Press("Enter")
	page.WaitText("#returning", "boss")
	page.WaitText("#preview-scores", "bot")
	page.Click("nav a[href='#/leaderboard']")
	page.WaitText("#standings", "Nobody is on this board")
	page.Go(server.URL("/?again#/player/boss"))
	page.WaitText("#profile", "Joined")
}
