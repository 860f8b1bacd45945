package together

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/firstshot"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
)

// The server has no line about these two. All that the tests see follows from their declarations.
var (
	prize = sim.Option{Name: "prize", Label: "Prize", Help: "For the first shot.", Kind: sim.Number, Min: 1, Max: 40, Default: "7", Unit: "coin"}
	sky   = sim.Option{Name: "sky", Label: "Sky", Kind: sim.Choice, Choices: []string{"clear", "foggy"}, Default: "clear"}
)

// fair is firstshot with options, whose match writes on its board what it was given.
func fair(own ...sim.Option) sim.Game {
	game := firstshot.Game("fair", nil)
	plain := game.New
	game.FillTo, game.Options, game.Modes[0].Goal = 2, own, "Fire first for {prize}."
	game.New = func(s sim.Settings) sim.Match {
		return captioned{plain(s), fmt.Sprintf("%d under a %s sky", s.Int(prize), s.Choice(sky))}
	}
	return game
}

type captioned struct {
	sim.Match
	caption string
}

func (c captioned) Paint(scene *sim.Scene) {
	c.Match.Paint(scene)
	scene.Labels = append(scene.Labels, sim.Label{X: 29, Y: 4, Text: c.caption})
}

func joinWith(t *testing.T, server *host.Host, room string, pairs ...string) (*protocol.Joined, error) {
	t.Helper()
	c, err := client.Dial(t.Context(), server.WebSocket(), client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	join := &protocol.Join{Game: "fair", Room: room}
	for i := 0; i < len(pairs); i += 2 {
		join.Options = append(join.Options, &protocol.Setting{Name: pairs[i], Value: pairs[i+1]})
	}
	return c.Join(t.Context(), join)
}

func TestAGamesOwnOptionIsSetFromATerminalAndIsStored(t *testing.T) {
	t.Parallel()
	first := host.StartServer(t, server.New(fair(prize, sky)))
	ada := sshUser(t, first, "ada")
	if help := ada.Run(t, "help").Stdout; !strings.Contains(help, "[--prize N] [--sky clear|foggy]") {
		t.Errorf("the help is\n%s", help)
	}
	refused := ada.Open(t, "fair", "den", "--prize", "41")
	refused.WaitFor("prize takes a number from 1 to 40")
	if code := refused.ExitCode(); code != 2 {
		t.Errorf("the exit code is %d", code)
	}

	term := ada.Open(t, "fair", "den", "--prize", "30")
	term.WaitFor("30 under a clear sky")
	say(term, "/set sky foggy")
	say(term, "/restart")
	pick(term, "Restart it")
	term.WaitFor("30 under a foggy sky")

	first.Restart()
	term = ada.Open(t, "fair", "den")
	term.WaitFor("30 under a foggy sky")
	host.Eventually(t, "the resumed round's result", func() bool {
		term.Type(" ")
		return first.Count("SELECT count(*) FROM match_results WHERE won AND name = 'ada' AND options = 'prize=30 sky=foggy' AND replay NOT NULL") > 0
	})
	first.Stop()

	smaller := prize
	smaller.Max = 20
	later := host.StartServer(t, server.New(fair(smaller, sky)), "--data", first.Data)
	ada.Addr = later.SSH
	ada.Open(t, "fair", "den").WaitFor("7 under a foggy sky")
}

func TestAGamesOwnOptionSeparatesQuickMatches(t *testing.T) {
	t.Parallel()
	server := host.StartServer(t, server.New(fair(prize, sky)))
	roomOf := func(pairs ...string) *protocol.Joined {
		joined, err := joinWith(t, server, "", pairs...)
		if err != nil {
			t.Fatal(err)
		}
		return joined
	}
	custom, plain := roomOf("prize", "9"), roomOf()
	if custom.Room == plain.Room || custom.Info.Rated || !plain.Info.Rated {
		t.Errorf("got %v and %v", custom.Info, plain.Info)
	}
	if again, usual := roomOf("PRIZE", "09"), roomOf("prize", "7"); again.Room != custom.Room || usual.Room != plain.Room {
		t.Errorf("the same options led to %s, and the default to %s", again.Room, usual.Room)
	}
	if custom.Info.Goal != "Fire first for 9 coins." || custom.Rules.Modes[0].Goal != "Fire first for 7 coins." ||
		!strings.HasSuffix(custom.InviteSsh, " --prize 9") || !strings.HasSuffix(custom.InviteUrl, "&prize=9") {
		t.Errorf("got %v", custom)
	}
	_, err := joinWith(t, server, "", "apples", "5")
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != "bad_option" || !strings.Contains(refusal.Message, "prize, sky") {
		t.Errorf("another game's option gave %v", err)
	}
}

func TestAGamesOwnOptionIsInThePagesAddressAndForms(t *testing.T) {
	t.Parallel()
	server := host.StartServer(t, server.New(fair(prize, sky)))
	page := browser.Open(t, server.URL("/?game=fair&room=den&prize=12&seconds=600&utm_source=chat"), browser.Options{NoWebGL: true})
	page.SignUp("ada")
	page.WaitText(".board", "12 under a clear sky")
	page.WaitFor("document.getElementById('help-goal').textContent === 'Fire first for 12 coins.'")
	page.Press("KeyO")
	page.WaitText("#room-next", "10:00, prize 12")
	page.Choose("#room-option-sky", "foggy")
	page.Click("#room-set")
	page.WaitText("#room-next", "Next:", "10:00, prize 12, sky foggy")
	page.Click("#room-start")
	page.Click("#question-yes")
	page.WaitText(".board", "12 under a foggy sky")

	page.Go(server.URL("/#/lobby"))
	page.WaitText("#private-options", "Prize: For the first shot.")
	page.Choose("#private-option-prize", "3")
	page.WaitText("#private-ssh", "--prize 3")
	page.Click("#private-play")
	page.WaitText(".board", "3 under a clear sky")

	page.Go(server.URL("/#/tournaments"))
	page.WaitVisible("#organise-option-sky")
	page.Choose("#organise-option-sky", "foggy")
	page.Fill("#organise-name", "cup")
	page.Click("#organise-open")
	page.WaitText("#tournament-summary", "sky foggy")
}

func TestATournamentKeepsAGamesOwnOptionOverARestart(t *testing.T) {
	t.Parallel()
	server := host.StartServer(t, server.New(fair(prize, sky)))
	ada, bob := sshUser(t, server, "ada"), sshUser(t, server, "bob")
	if made := ada.Run(t, "tournament create cup --prize 2"); !strings.Contains(made.Stdout, "prize 2") {
		t.Fatalf("got %+v", made)
	}
	server.Restart()
	var terms []*terminal.Terminal
	for _, player := range []terminal.SSH{ada, bob} {
		terms = append(terms, player.Open(t, "tournament", "play", "cup"))
	}
	host.Eventually(t, "both entries", func() bool { return server.Count("SELECT count(*) FROM tournament_results") == 2 })
	ada.Run(t, "tournament start cup")
	terms[1].WaitFor("2 under a clear sky")
}
