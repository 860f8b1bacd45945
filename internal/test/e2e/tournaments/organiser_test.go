package tournaments

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/firstshot"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
)

// organise signs olga up in a browser, and leaves her at the form.
func organise(t *testing.T, h *host.Host, options browser.Options) *browser.Page {
	options.NoWebGL = true
	olga := browser.Open(t, h.URL("/?game=draw&room=den"), options)
	olga.SignUp("olga")
	olga.Go(h.URL("/#/tournaments"))
	olga.WaitVisible("#organise")
	olga.Fill("#organise-name", "cup")
	return olga
}

func serveWithAdmin(t *testing.T, flags ...string) (*host.Host, terminal.SSH) {
	key, file := terminal.NewKey(t), filepath.Join(t.TempDir(), "admins")
	check(t, os.WriteFile(file, []byte(key.Authorized()), 0o600))
	h := serve(t, append(flags, "--admin-keys", file)...)
	return h, terminal.SSH{Addr: h.SSH, User: "boss", Key: key}
}

// enterAndGo enters a bot that then hangs up.
func enterAndGo(t *testing.T, h *host.Host, name string) *bot {
	c, err := client.Dial(t.Context(), h.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	check(t, err)
	defer func() { _ = c.Close() }()
	check(t, c.SendJoin(&protocol.Join{Name: name, Bot: true, Tournament: "cup"}))
	welcome, err := client.Await[*protocol.Welcome](t.Context(), c)
	check(t, err)
	_, err = client.Await[*protocol.TournamentStatus](t.Context(), c)
	check(t, err)
	return &bot{name: name, token: welcome.Token}
}

func TestAnOpenPageFollowsNewOptionsAndACupThatIsMadeAgain(t *testing.T) {
	t.Parallel()
	h := host.StartServer(t, server.New(firstshot.Game("draw", nil), firstshot.Game("duel", nil)))
	olga := organise(t, h, browser.Options{})
	olga.Choose("#organise-option-time", "120s")
	olga.Choose("#organise-option-game", "duel")
	olga.Click("#organise-open")
	olga.WaitText("#tournament-summary", "duel", "knockout, 2:00 rounds")
	fan := browser.Open(t, h.URL("/#/tournament/cup"), browser.Options{NoWebGL: true})
	enterAndGo(t, h, "cog")

	olga.Click("#order-set")
	olga.Choose("#change-option-game", "draw")
	olga.Choose("#change-format", "league")
	olga.Choose("#change-best-of", "3")
	olga.Click("#change-use")
	olga.WaitGone("#change")
	fan.WaitText("#tournament-summary", "draw", "league, best of 3, 2:00 rounds")
	fan.WaitText("#chart", "cog")

	olga.Click("#order-cancel")
	olga.WaitText("#question", "Cancel the tournament", "Keep it")
	olga.Click("#question-yes")
	fan.WaitText("#tournament-progress", "cancelled")
	olga.Go(h.URL("/#/tournaments"))
	olga.Fill("#organise-name", "cup")
	olga.Click("#organise-open")
	fan.WaitText("#tournament-progress", "open, 0 entrants")
}

func TestAnOrganiserWhoPlaysReachesTheBracketWithoutLeaving(t *testing.T) {
	t.Parallel()
	h := serve(t)
	olga := organise(t, h, browser.Options{Phone: true})
	olga.Choose("#organise-option-time", "600s")
	olga.Click("#organise-open")
	olga.Click("#order-enter")
	cog := enterAndGo(t, h, "cog")
	olga.WaitText("#tournament-progress", "2 entrants")
	olga.Click("#order-start")
	olga.Click("#question-yes")
	olga.WaitText("#banner-note", "Whoever has not come in 0:5")
	first := olga.Text("#banner-note")
	olga.WaitUntil("the countdown to move", func() bool { return olga.Text("#banner-note") != first })

	olga.Say("/tournament withdraw cup")
	olga.WaitText("#question", "gives matches away")
	olga.Click("#question-no")

	cog.enter(t, h)
	cog.waitInPlay(t, "cup.1")
	olga.Click("#open-menu")
	olga.Click("#menu-bracket")
	olga.WaitText("#bracket #chart", "olga", "cog")
	olga.Click("#order-pause")
	olga.WaitText("#bracket-title", "paused")
	olga.Click("#bracket-close")
	olga.Press("Space")
	olga.WaitText("#banner", "You win!")
	olga.WaitText("#tournament #chart", "olga", "★")
	olga.Go(h.URL("/#/tournaments"))
	olga.WaitText("#finished-tournaments", "won by olga")
	olga.WaitVisible("#no-tournaments")
}

func TestAnyFinishedMatchOfALargeLeagueCanBeCorrected(t *testing.T) {
	t.Parallel()
	h, admin := serveWithAdmin(t)
	olga := organise(t, h, browser.Options{})
	olga.Choose("#organise-format", "league")
	olga.Click("#organise-open")
	olga.WaitText("#tournament-summary", "league")
	for i := range 17 {
		enterAndGo(t, h, fmt.Sprint("cog", i))
	}
	olga.WaitText("#tournament-progress", "17 entrants")
	run(t, admin, "tournament start cup")
	run(t, admin, "tournament pause cup")
	// Only the best two are left, who meet last. That takes the first matches out of the status.
	for i := 2; i < 17; i++ {
		run(t, admin, fmt.Sprint("tournament drop cup cog", i))
	}
	olga.WaitVisible("#pairing-136")
	olga.WaitFor("!document.getElementById('pairing-1')")
	olga.Click("#order-award")
	olga.Click("#pairing-1")
	olga.Click(`#pick input[value=cog1]`)
	olga.Click("#pick-yes")
	olga.WaitText("#pairing-1 .won", "cog1", "ruled")
}

func TestATournamentsRoundsCanBeHadWithoutThoseOfARoomOfItsName(t *testing.T) {
	t.Parallel()
	h, admin := serveWithAdmin(t)
	olga := person(t, h, "olga")
	run(t, olga, "tournament create cup")
	cog := enterAndGo(t, h, "cog")
	c, err := client.Dial(t.Context(), h.WebSocket(), client.Options{})
	check(t, err)
	check(t, c.SendJoin(&protocol.Join{Token: cog.token, Room: "cup", Seconds: 1}))
	host.Eventually(t, "the room's round", func() bool {
		_, err := client.Await[*protocol.State](t.Context(), c)
		check(t, err)
		return h.Count("SELECT count(*) FROM match_results WHERE room = 'cup'") > 0
	})
	_ = c.Close()
	cog.fires.Store(true)
	cog.enter(t, h)
	enterBots(t, h, "tin")
	run(t, olga, "tournament start cup")
	host.Eventually(t, "the final", func() bool { return h.Count("SELECT count(*) FROM match_results WHERE room = 'cup.1'") > 0 })

	for of, wanted := range map[string]string{"": "true true", "room": "true false", "tournament": "false true"} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, h.URL("/api/results/cup?format=csv&of="+of), nil)
		check(t, err)
		request.Header.Set("Hovershell-Token", cog.token)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		check(t, err)
		check(t, response.Body.Close())
		switches := strings.TrimSuffix("--"+of, "--")
		for _, rounds := range []string{string(body), run(t, admin, "results cup --csv "+switches)} {
			if got := fmt.Sprint(strings.Contains(rounds, ",cup,"), strings.Contains(rounds, ",cup.1,")); got != wanted {
				t.Errorf("of %q, the rounds are\n%s", of, rounds)
			}
		}
	}
}
