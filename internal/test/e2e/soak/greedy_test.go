//go:build soak

package soak

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	gossh "golang.org/x/crypto/ssh"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/protocol"
)

const (
	// perAddress is the default of --max-per-ip.
	perAddress = 64
	// chores are the places that a greedy visitor keeps for commands, the relay,
	// offers and coming back.
	chores = 4
)

// A greedy visitor has one address. It holds every place that it may, and asks
// for everything a little faster than the budgets refill.
type greedy struct {
	origin
	past  *history
	offer string
	// fetched counts the bytes of the large answers that it has read.
	fetched atomic.Int64
	// played counts the connections that got as far as asking.
	played atomic.Int64
}

// A crowd says how many places go to each use. The rest are sockets that send every action.
type crowd struct {
	name                         string
	terminals, viewers, entrants int
}

const places = perAddress - chores

var crowds = []crowd{
	{name: "sockets"},
	{name: "mixed", terminals: 20, viewers: 10, entrants: 10},
	{name: "terminals", terminals: places},
	{name: "viewers", viewers: places},
	{name: "entrants", entrants: places},
}

// run lasts until the context ends.
func (g *greedy) run(c crowd) {
	var all sync.WaitGroup
	defer all.Wait()
	keep := func(pause time.Duration, visit func(origin)) {
		all.Go(func() {
			g.every(pause, func(int) error {
				o := g.origin
				var hangUp context.CancelFunc
				o.ctx, hangUp = context.WithCancel(g.ctx)
				defer hangUp()
				visit(o)
				return nil
			})
		})
	}
	keep(time.Second, g.neverRead)
	for number := range places {
		key := newKey()
		switch {
		case number < c.terminals:
			keep(5*time.Second, func(o origin) { g.typeKeys(o, number, key) })
		case number < c.terminals+c.viewers:
			keep(5*time.Second, func(o origin) { g.watchReplays(o, number) })
		case number < c.terminals+c.viewers+c.entrants:
			keep(5*time.Second, func(o origin) { g.playLeagues(o, number) })
		default:
			var token atomic.Value
			token.Store("")
			keep(5*time.Second, func(o origin) { g.sendActions(o, number, &token) })
		}
	}
	<-time.After(time.Second) // so that previews take no place from a terminal
	for range perAddress {
		keep(10*time.Second, watch)
	}
	keep(5*time.Second, g.runCommands)
	keep(5*time.Second, g.relay)
	keep(time.Second/4, func(o origin) { _, _ = o.ssh("passer", newKey()) })
	keep(time.Second, g.fetchPages)
	keep(time.Second, g.fetchLargest)
	keep(time.Minute, func(o origin) {
		o.every(time.Second/110, func(turn int) error {
			_, _ = o.dial(o.server.HTTP)
			if turn == 2000 {
				return io.EOF
			}
			return nil
		})
	})
}

// largest returns the message of an action that costs the server most.
func largest(action protocol.Action, number, turn int) proto.Message {
	switch action.Name {
	case "Join":
		return &protocol.Join{Room: fmt.Sprint("greedy-", number, "-", turn), Seconds: 1 + uint32(number%2)*3599, Bots: "insane"}
	case "Say":
		if number%2 == 0 {
			return &protocol.Say{Channel: "direct", To: strings.Repeat("É", 4000), Text: "hi"}
		}
		return &protocol.Say{Channel: "lobby", Text: strings.Repeat("語", 280)}
	case "Rename":
		return &protocol.Rename{Name: fmt.Sprint("greedy", number, "-", turn)}
	case "CreateTournament":
		return &protocol.CreateTournament{Name: fmt.Sprint("greedy-cup-", number, "-", turn), Format: "league", Unlisted: true}
	case "FollowTournament":
		return &protocol.FollowTournament{Tournament: league(turn)}
	case "SaveSetting":
		return &protocol.SaveSetting{Name: fmt.Sprint(turn % 64), Value: fmt.Sprintf("%01024d", turn)}
	}
	return action.New()
}

// sendActions sends 200 messages a second. One in twenty is the next action of
// the schema, and the rest are inputs. A third of the sockets are guests.
func (g *greedy) sendActions(o origin, number int, token *atomic.Value) {
	s, err := o.socket("/ws")
	if err != nil {
		return
	}
	hello := &protocol.Hello{Token: token.Load().(string)}
	if number%3 != 0 {
		hello.Name = fmt.Sprint("greedy", number)
	}
	_ = s.send(protocol.ActionHello, hello)
	for turn := range 64 {
		_ = s.send(protocol.ActionSaveSetting, largest(protocol.ActionSaveSetting, number, turn))
	}
	if number%10 != 0 { // the others never read
		go keepToken(s.Conn, token)
	}
	g.played.Add(1)
	actions := slices.DeleteFunc(protocol.Actions(), func(a protocol.Action) bool { return a.FromServer })
	// Leaving comes just before joining, so that most of the time is spent in a room.
	slices.SortStableFunc(actions, func(a, b protocol.Action) int { return rank(b) - rank(a) })
	o.every(time.Second/10, func(turn int) error {
		for range 19 {
			_ = s.send(protocol.ActionTanksInput, &protocol.Input{MoveX: int32(turn%3 - 1), MoveY: 1, Buttons: 3})
		}
		action := actions[turn%len(actions)]
		if turn/len(actions)%8 != number%8 && rank(action) > 0 { // so that some rounds get to start
			action = protocol.ActionListRooms
		}
		return s.send(action, largest(action, number, turn/len(actions)))
	})
}

func rank(action protocol.Action) int { return map[string]int{"Leave": 2, "Join": 1}[action.Name] }

// typeKeys has the largest window, resizes it, and types 40 kB a second, in
// a room of its own, a replay, a league or the pages of the menu.
func (g *greedy) typeKeys(o origin, number int, key gossh.Signer) {
	c, err := o.ssh(fmt.Sprint("typist", number), key)
	if err != nil {
		return
	}
	command, keys := fmt.Sprint("tanks typist-", number), strings.Repeat("wasd \t", 680)+"\rhi\r"
	switch {
	case number%2 == 0:
		command, keys = "menu", fmt.Sprint(strings.Repeat("\x1b[B", number/2%5), "\r", strings.Repeat("\t\x1b[C", 1020))
	case number%10 == 1:
		command, keys = "replay "+longReplay(0), strings.Repeat("\x1b[A\x1b[D\x1b[C", 450)
	case number%10 == 3:
		command, keys = "tournament watch "+league(number), strings.Repeat("\x1b[B\x1b[C", 680)
	}
	session, keyboard, err := openScreen(c, "xterm-256color", 400, 120, command)
	if err != nil {
		return
	}
	g.played.Add(1)
	o.every(time.Second/10, func(turn int) error {
		_ = session.WindowChange(120-turn%2, 400-turn%2)
		_, err := io.WriteString(keyboard, keys)
		return err
	})
}

// watch is a front page's live match.
func watch(o origin) {
	if s, err := o.socket("/ws"); err == nil && s.send(protocol.ActionJoin, &protocol.Join{Watch: true}) == nil {
		s.discard()
	}
}

func (g *greedy) runCommands(o origin) {
	c, err := o.ssh("script", g.past.keys[0])
	if err != nil {
		return
	}
	o.every(time.Second/22, func(turn int) error {
		if session, err := c.NewSession(); err == nil {
			_ = session.Run(largestCommand(turn))
		}
		return nil
	})
}

func (g *greedy) relay(o origin) {
	if s, err := o.socket("/chat"); err == nil {
		go s.discard()
		o.every(time.Second/200, func(turn int) error {
			return s.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"LobbyId":"%d","MessageContent":"hi"}`, turn))
		})
	}
}

func (g *greedy) fetchPages(o origin) {
	web := o.httpClient()
	o.every(time.Second/210, func(turn int) error {
		method, path, body := http.MethodGet, "/css/index.css", ""
		switch {
		case turn%200 == 0:
			method, path, body = http.MethodPost, "/rtc", fmt.Sprintf(`{"type":"offer","sdp":%q}`, g.offer)
		case turn%40 == 0:
			path = "/healthz"
		case turn%100 == 1:
			path = "/main.js"
		}
		request, _ := http.NewRequest(method, o.server.URL(path), strings.NewReader(body))
		if response, err := web.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
		}
		return nil
	})
}
