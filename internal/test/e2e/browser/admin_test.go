package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/ranks"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

const (
	troll  = "Maximiliana_0002"
	insult = "<b>you</b> are the worst driver that this server has ever had to watch"
)

// startWithAdmin returns a server, and a function that gets a new link to its admin page through OpenSSH.
func startWithAdmin(t testing.TB, games ...sim.Game) (*host.Host, func() string) {
	key, file := terminal.NewKey(t), filepath.Join(t.TempDir(), "admins")
	if err := os.WriteFile(file, []byte(key.Authorized()), 0o600); err != nil {
		t.Fatal(err)
	}
	running := host.StartServer(t, server.New(games...), "--admin-keys", file, "--name", "The Wednesday Evening Tank Club")
	return running, func() string {
		result := terminal.SSH{Addr: running.SSH, Key: key}.Run(t, "admin-link")
		if result.Code != 0 {
			t.Fatalf("admin-link: %+v", result)
		}
		return strings.TrimSpace(result.Stdout)
	}
}

// An adminTour takes an inspector through the admin page.
type adminTour struct {
	*inspector
	server *host.Host
	ends   *atomic.Value
}

// It is also the layout test of the admin page.
func TestAReportIsHandledOnAPhone(t *testing.T) {
	t.Parallel()
	v := &adminTour{ends: new(atomic.Value)}
	game := tanks.Game()
	game.Countdown = 0
	game.New = func(s sim.Settings) sim.Match { return busy{tanks.Game().New(s), s.Mode.Name, v.ends, new(int)} }
	var newLink func() string
	v.server, newLink = startWithAdmin(t, game, snakes.Game())
	ranks.FillHistory(t, v.server.DB(), 5000)
	link := newLink()
	v.inspector = openInspector(t, link, phone, []screen{{360, 640, 0, 0}, {375, 667, 0, 34}, {740, 340, 44, 21}, {1280, 720, 0, 0}})

	v.signIn()
	v.handleReport()
	v.liftBan()
	v.charts()
	v.serverScreen()

	v.Click("#sign-out")
	v.inspect("admin-signed-out", "#why-out:not(:empty)", "#link-command:not(:empty)")
	if left := v.Text("body"); strings.Contains(left, troll) {
		t.Errorf("after signing out, the page still has:\n%s", left)
	}
	v.ExpectError("403")
	v.Go(link)
	v.Click("#sign-in")
	v.WaitText("#why-out", "has been used")
	v.wantAllVisited()

	// A webhook's link finds the admin signed out.
	page, _, _ := strings.Cut(link, "#")
	v.Go("about:blank")
	v.Go(page + "#/reports/1")
	v.WaitVisible("#signed-out")
	v.Go("about:blank")
	v.Go(newLink())
	v.Click("#sign-in")
	v.WaitText("#report-body", "insults me, and posts links")
	if _, secret, _ := strings.Cut(link, "="); strings.Contains(v.server.Output(), secret) {
		t.Error("the link is in the server's log")
	}
}

func (v *adminTour) open(tab string) {
	v.Click(fmt.Sprintf("#tabs a[href='#/%s']", tab))
}

// signIn comes after the link has been opened once, with its scripts, as a preview might.
func (v *adminTour) signIn() {
	v.inspect("admin-link", "#sign-in")
	v.Reload()
	v.Click("#sign-in")
	v.WaitText("#status", "All is well")
	v.WaitFor("location.hash === '#/now' && document.cookie === '' && !localStorage.getItem('hovershell.token')")
}

// provoke has one player report another during a round, which then ends.
func (v *adminTour) provoke() {
	t := v.t
	reporter := joinPeer(t, v.server.HTTP, &protocol.Join{Name: ownName, Game: "tanks", Mode: "ffa", Bots: "off", Seats: 2, Seconds: 3600})
	rude := joinPeer(t, v.server.HTTP, &protocol.Join{Name: troll, Room: reporter.joined.Room})
	state := func() *protocol.State {
		reporter.mu.Lock()
		defer reporter.mu.Unlock()
		return reporter.state
	}
	host.Eventually(t, "both to be playing", func() bool { return state().GetPhase() == "playing" && len(state().GetScores()) == 2 })
	began := state().Tick
	for _, line := range []string{insult, "visit cheap-tanks.example", "/msg " + ownName + " give up"} {
		check(t, rude.SendSay(&protocol.Say{Text: line}))
	}
	host.Eventually(t, "the direct message", reporter.hasHeard("direct", "give up"))
	check(t, reporter.SendSay(&protocol.Say{Text: "/report " + troll + " insults me, and posts links"}))
	host.Eventually(t, "the report", func() bool { return v.server.Count("SELECT count(*) FROM reports") == 1 })
	host.Eventually(t, "a round that is worth a replay", func() bool { return state().Tick > began+45 })
	v.ends.Store("ffa")
}

func (v *adminTour) handleReport() {
	v.provoke()
	v.Reload()
	v.WaitText("#open-reports", "1")
	v.WaitText("#overview", troll, ownName)
	v.inspect("admin-now", "#overview .rows button", "#overview .rows a")
	v.open("chat")
	v.WaitText("#chat-lines", insult, "cheap-tanks")
	if strings.Contains(v.Text("#chat-lines"), "give up") {
		v.t.Error("a direct message is in the public chat")
	}
	v.inspect("admin-chat", "#chat-lines li")
	v.Click("#chat-lines [aria-label*=cheap-tanks]")
	v.inspect("admin-question", "#question")
	v.Click("#question-yes")
	v.WaitFor("!document.getElementById('chat-lines').textContent.includes('cheap-tanks')")

	v.open("reports")
	v.inspect("admin-reports", "#report-list li")
	v.Click("#report-list a")
	v.WaitText("#report-body", "insults me, and posts links", ownName, insult, "give up")
	v.inspect("admin-report", "#report-replay")
	report := browser.Eval[string](v, "location.href")
	v.Go(browser.Eval[string](v, "document.getElementById('report-replay').href"))
	v.WaitVisible("#replay")
	v.WaitText("#match", troll)
	v.Go("about:blank")
	v.Go(report)

	v.Click("#report-ban")
	v.inspect("admin-order", "#order-swap")
	v.Click("#order-length [value='1w']")
	v.Fill("#order-reason", "insults --for no reason")
	v.Click("#order-give")
	v.WaitText("#report-list", "No report is waiting")
	v.Click("#report-state [value=closed]")
	v.WaitText("#report-list", troll, "banned", "closed")
	v.open("chat")
	v.WaitText("#chat-lines", "Nobody has said")
	v.open("now")
	v.WaitFor(fmt.Sprintf("((text) => text.includes(%q) && !text.includes(%q))(document.getElementById('overview').textContent)", ownName, troll))
}

func (v *adminTour) liftBan() {
	v.open("bans")
	v.WaitText("#ban-list", troll, "7 days left", "insults --for no reason")
	v.inspect("admin-bans", "#ban-list li")
	v.Click("#ban-list button")
	v.Click("#question-yes")
	v.WaitText("#ban-list", "Nobody is banned")
}

func (v *adminTour) charts() {
	v.open("stats")
	for _, chart := range []string{"players_by_day", "players_by_hour", "visits_by_day", "came_back", "met", "modes", "maps", "weapons"} {
		v.WaitVisible("#chart-" + chart + " .legend")
		if sql := v.Text("#chart-" + chart + " pre"); !strings.Contains(sql, "SELECT") {
			v.t.Errorf("the SQL of %s is %q", chart, sql)
		}
	}
	if text := v.Text("#charts"); strings.Contains(text, "NaN") || strings.Contains(text, "undefined") {
		v.t.Errorf("a chart reads a column that is not there:\n%s", text)
	}
	v.inspect("admin-stats", "#chart-met svg")
	v.Click("#chart-weapons summary")
	v.Click("#chart-weapons button")
	v.WaitText("#query-result", "bounced", "railgun")
	v.Click("#period [value='7']")
	v.WaitFor("document.querySelector('#chart-met svg')?.viewBox.baseVal.width === 7")
}

func (v *adminTour) serverScreen() {
	v.open("server")
	v.WaitText("#log", "Signed in to the admin page", "Removed line", "Banned "+troll, "Closed report")
	v.Fill("#motd", "Cup on Friday.\nBe kind.")
	v.Click("#motd-form .primary")
	v.inspect("admin-server", "#motd-reset")
	v.Reload()
	v.WaitFor(`document.getElementById('motd').value === 'Cup on Friday.\nBe kind.'`)
	v.WaitVisible("#log li")
}
