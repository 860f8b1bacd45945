package kit_test

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/internal/tools/kit"
	"github.com/hovershell/hovershell/protocol"
)

var cardName = regexp.MustCompile(`(10|[2-9JQKA])[♠♥♣♦]`)

// overhear keeps every byte that the page's sockets receive.
const overhear = `
window.heard = [];
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener('message', ({ data }) => heard.push(typeof data === 'string' ? new TextEncoder().encode(data) : new Uint8Array(data)));
  }
};`

func heardBy(t *testing.T, page *browser.Page) string {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(browser.Eval[string](page, `btoa(heard.map((bytes) => String.fromCharCode(...bytes)).join(''))`))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// watchRaw watches a room, and returns a function that gives all the bytes so far.
func watchRaw(t *testing.T, server *host.Host, encoding protocol.Encoding) func() string {
	t.Helper()
	socket := dialPlain(t, server)
	join, err := protocol.Append(nil, encoding, protocol.ActionJoin, &protocol.Join{Room: "table", Watch: true})
	if err == nil {
		err = socket.WriteMessage(websocket.BinaryMessage, join)
	}
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	var all []byte
	go func() {
		for _, data, err := socket.ReadMessage(); err == nil; _, data, err = socket.ReadMessage() {
			mu.Lock()
			all = append(all, data...)
			mu.Unlock()
		}
	}()
	return func() string {
		mu.Lock()
		defer mu.Unlock()
		return string(all)
	}
}

// A party is someone in the room, with all that they have been sent and the cards that they hold.
type party struct {
	name string
	sent func() string
	hand []string
}

// checkHands fails if a card that is still in a hand has ever been sent to anyone else.
func checkHands(t *testing.T, parties []*party) {
	t.Helper()
	for _, receiver := range parties {
		sent := receiver.sent()
		for _, holder := range parties {
			for _, card := range holder.hand {
				if found := strings.Contains(sent, card); found != (holder == receiver) {
					t.Fatalf("%s holds %s: in the bytes sent to %s, found is %v", holder.name, card, receiver.name, found)
				}
			}
		}
	}
}

func TestTheCardGame(t *testing.T) {
	t.Parallel()
	dir := mustInit(t, "whist", kit.Options{Template: "cards"})
	if lines := strings.Count(read(t, dir, "game/rules.go")+read(t, dir, "game/bot.go"), "\n"); lines >= 200 {
		t.Errorf("the rules and the bot have %d lines", lines)
	}
	server, binary := serve(t, dir)
	t.Run("is played to its end, and no hand leaves its seat", func(t *testing.T) {
		t.Parallel()
		playCards(t, server)
	})
	t.Run("has owners, restarts and tournaments", func(t *testing.T) {
		t.Parallel()
		server := host.Spawn(t, binary)
		ownAndRestart(t, server)
		holdTournament(t, server)
	})
}

func ownAndRestart(t *testing.T, server *host.Host) {
	login := terminal.SSH{Addr: server.SSH, User: "ada", Key: terminal.NewKey(t)}
	term := login.Open(t, "whist", "table", "--bots", "off")
	term.WaitFor("Waiting for players")
	term.Type("/set bots easy" + terminal.Enter)
	term.WaitFor("or ←→ choose")
	shown := sorted(cardName.FindAllString(term.Screen(), -1))

	server.Restart()
	term = login.Open(t, "whist", "table")
	term.WaitFor(append(shown, "or ←→ choose")...)
	term.Type("/restart" + terminal.Enter)
	term.WaitFor("Restart it")
	term.Type(terminal.Up + terminal.Enter)
	term.WaitFor("ada ended the round")
	term.Kill()
}

// holdTournament has two programs play the first card that they are offered.
func holdTournament(t *testing.T, server *host.Host) {
	organiser := terminal.SSH{Addr: server.SSH, User: "olga", Key: terminal.NewKey(t)}
	order := func(words ...string) string {
		result := organiser.Run(t, append([]string{"tournament"}, words...)...)
		if result.Code != 0 {
			t.Fatalf("%v: %+v", words, result)
		}
		return result.Stdout
	}
	order("create", "cup")
	for _, name := range []string{"north", "south"} {
		bot, err := client.Dial(t.Context(), server.WebSocket(), client.Options{})
		if err == nil {
			err = bot.SendJoin(&protocol.Join{Name: name, Bot: true, Tournament: "cup"})
		}
		if err == nil {
			_, err = client.Await[*protocol.TournamentStatus](t.Context(), bot)
		}
		if err != nil {
			t.Fatal(err)
		}
		handlers := client.Handlers{State: func(state *protocol.State) error {
			if state.Question == nil {
				return nil
			}
			return bot.SendAnswer(&protocol.Answer{Question: state.Question.Id})
		}}
		go func() { _ = bot.Run(t.Context(), handlers.Dispatch) }() // until the test ends
	}
	order("start", "cup")
	host.Eventually(t, "the final is stored", func() bool {
		return server.Count(`SELECT count(*) FROM player_stats WHERE name IN ('north', 'south') AND wins = 1`) == 1
	})
	if shown := order("show", "cup"); !strings.Contains(shown, "won by") {
		t.Errorf("no winner in:\n%s", shown)
	}
}

func playCards(t *testing.T, server *host.Host) {
	login := terminal.SSH{Addr: server.SSH, User: "ada", Key: terminal.NewKey(t)}
	term := login.Open(t, "whist", "table", "--bots", "off", "--seats", "2")
	term.WaitFor("Waiting for players")
	eve := terminal.SSH{Addr: server.SSH, User: "eve", Key: terminal.NewKey(t)}.Open(t, "watch", "table")
	eve.WaitFor("watching")
	watchers := []*party{
		{name: "a spectator's terminal", sent: func() string { return eve.Raw() + eve.Screen() }},
		{name: "a spectator in plain JSON", sent: watchRaw(t, server, protocol.Plain)},
		{name: "a spectator in JSON", sent: watchRaw(t, server, protocol.JSON)},
		{name: "a spectator in protobuf", sent: watchRaw(t, server, protocol.Protobuf)},
	}
	page := browser.Open(t, server.URL("/?game=whist&room=table"), browser.Options{NoWebGL: true, Script: overhear})
	page.SignUp("bob")

	ada := &party{name: "ada", sent: func() string { return term.Raw() + term.Screen() }}
	bob := &party{name: "bob", sent: func() string { return heardBy(t, page) }}
	page.WaitUntil("the deal", func() bool {
		ada.hand, bob.hand = sorted(cardName.FindAllString(term.Screen(), -1)), sorted(cardName.FindAllString(page.Text("#board-text"), -1))
		return len(ada.hand) == 7 && len(bob.hand) == 7
	})
	everyone, firstChoice := append([]*party{ada, bob}, watchers...), regexp.MustCompile(` 1 (`+cardName.String()+`)`)
	for len(ada.hand)+len(bob.hand) > 0 {
		var player *party
		var card string
		page.WaitUntil("a turn", func() bool {
			if offered := firstChoice.FindStringSubmatch(term.Screen()); offered != nil && slices.Contains(ada.hand, offered[1]) {
				player, card = ada, offered[1]
			} else if card = cardName.FindString(page.Text("#turn:not([hidden]) button")); slices.Contains(bob.hand, card) {
				player = bob
			}
			return player != nil
		})
		checkHands(t, everyone)
		switch turn := len(player.hand); {
		case player == ada && turn%2 == 0:
			term.Type("1")
		case player == ada:
			term.Type(terminal.Right + terminal.Enter)
		case turn%4 == 0:
			page.Press("Digit1")
		case turn%4 == 1:
			page.Press("ArrowRight", "Enter")
		case turn%4 == 2: // the card itself
			labels := browser.Eval[[]string](page, `[...document.querySelectorAll('#stage .label')].map((label) => label.textContent)`)
			page.Click(fmt.Sprintf("#stage .label:nth-child(%d)", slices.Index(labels, card)+1))
		default:
			page.Click("#turn button")
		}
		player.hand = slices.DeleteFunc(player.hand, func(held string) bool { return held == card })
		// A card is found once it is played, so the search above can tell.
		for _, watcher := range watchers {
			host.Eventually(t, card+" reaches "+watcher.name, func() bool { return strings.Contains(watcher.sent(), card) })
		}
	}
	term.WaitFor("Results", "wins!")
	page.WaitText("#results", "ada", "bob")
	if table := page.Text("#results"); strings.Contains(table, "Deaths") {
		t.Errorf("the results of a card game: %s", table)
	}
	host.Eventually(t, "the result is stored", func() bool {
		return server.Count(`SELECT count(*) = 2 AND sum(wins) = 1 FROM player_stats WHERE game = 'whist' AND games_played = 1`) == 1
	})
}

func sorted(cards []string) []string {
	slices.Sort(cards)
	return slices.Compact(cards)
}
