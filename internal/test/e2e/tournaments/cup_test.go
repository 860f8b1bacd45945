package tournaments

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/firstshot"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/server"
)

func serve(t *testing.T, flags ...string) *host.Host {
	game := firstshot.Game("draw", nil)
	game.Countdown = time.Second
	return host.StartServer(t, server.New(game), flags...)
}

func TestACupOfTerminalBrowserAndBotsOutlastsARestart(t *testing.T) {
	t.Parallel()
	h := serve(t)
	olga, ada := person(t, h, "olga"), person(t, h, "ada")
	run(t, olga, "tournament create cup", "tournament play cup", "/?tournament=cup")
	term := ada.Open(t, "tournament play cup")
	term.WaitFor("You have entered")
	grace := browser.Open(t, h.URL("/?tournament=cup"), browser.Options{NoWebGL: true})
	grace.WaitText("#front-kicker", "cup")
	grace.Fill("#name", "grace")
	grace.Press("Enter")
	grace.WaitText("#tournament-note", "You have entered")
	bots := enterBots(t, h, "cog", "rusty", "tin")
	cog, rusty := bots[0], bots[1]

	// ada has a bye, and then meets whoever wins of rusty and tin. grace meets cog.
	run(t, olga, "tournament start cup", "5 entrants")
	term.WaitFor("You are through", "(bye)", "Semi-final")
	rusty.fires.Store(true)
	term.WaitFor("Next you play rusty")
	rusty.fires.Store(false)
	rusty.waitInPlay(t, "cup.5")
	cog.waitInPlay(t, "cup.6")
	if !strings.Contains(term.Raw(), "\a") {
		t.Error("no bell called ada to her match")
	}

	grace.ExpectError("WebSocket")
	grace.ExpectError(host.Unreachable())
	h.Restart()
	term.WaitFor("Come back with:", "tournament play cup")
	term = ada.Open(t, "tournament play cup")
	term.WaitFor("The round is kept", "Waiting for rusty")
	grace.WaitText("#banner", "Paused")
	for _, b := range bots {
		b.playing.Store("")
		b.enter(t, h)
	}
	rusty.waitInPlay(t, "cup.5")
	term.Type(" ")
	term.WaitFor("ada wins!", "The tournament goes on by itself")
	cog.waitInPlay(t, "cup.6")
	grace.WaitGone("#banner")
	grace.Press("Space")
	grace.WaitText("#banner", "You win!", "goes on by itself", "friendly")

	projector := person(t, h, "screen").Open(t, "tournament watch cup")
	projector.WaitFor("grace", "ada", "Fire first")
	grace.WaitText("#chat-log", "cup, final: you play ada")
	grace.WaitText("#announcer", "Go.")
	grace.Press("Space")
	projector.WaitFor("grace wins!")
	projector.WaitFor("won by grace", "Final")
	term.WaitFor("won by grace", "You came 2nd of 5")
	grace.WaitText("#tournament-note", "You have won!")

	cup := shown(t, h)
	for wanted, got := range map[string]string{
		"done grace 5 7": fmt.Sprint(cup.State, " ", cup.Winner, " ", len(cup.Entrants), " ", len(cup.Matches)),
		"1 grace,2 ada,3 cog,3 rusty,5 tin": query(t, h,
			`SELECT group_concat(place || ' ' || name, ',' ORDER BY place, name) FROM tournament_results WHERE tournament = 'cup'`),
		// The restart cost no round, and added none.
		"cup.2 rusty,cup.5 ada,cup.6 grace,cup.7 grace": query(t, h,
			`SELECT group_concat(room || ' ' || name, ',' ORDER BY room) FROM match_results WHERE tournament = 'cup' AND place = 1`),
		"9": fmt.Sprint(strings.Count(run(t, ada, "results cup --csv"), "\n")),
	} {
		if got != wanted {
			t.Errorf("got %q, want %q", got, wanted)
		}
	}
	if stranger := person(t, h, "eve").Run(t, "results cup"); stranger.Code != 1 {
		t.Errorf("a stranger got %+v", stranger)
	}
}

func TestACupOutlastsKill9(t *testing.T) {
	t.Parallel()
	h := host.Spawn(t, host.Build(t))
	olga := person(t, h, "olga")
	run(t, olga, "tournament create cup --game tanks --time 1s")
	crash := func(bots []*bot) {
		h.Kill()
		h.Restart()
		for _, b := range bots {
			b.enter(t, h)
		}
	}
	crash(nil)
	bots := enterBots(t, h, "cog", "tin")
	run(t, olga, "tournament start cup")
	crash(bots)
	host.Eventually(t, "the first round", func() bool { return h.Count("SELECT count(*) FROM match_results") == 2 })
	crash(bots)
	run(t, olga, "tournament show cup", "a tie, so one more round")
	host.Eventually(t, "the winner", func() bool { return h.Count("SELECT count(*) FROM tournament_results WHERE state = 'done'") == 2 })
	crash(nil)
	run(t, olga, "tournament show cup", "won by cog", "wins a tie as the higher seed")
	if rows := h.Count("SELECT count(*) FROM match_results WHERE tournament = 'cup'"); rows != 4 {
		t.Errorf("two rounds of two players have %d rows", rows)
	}
}
