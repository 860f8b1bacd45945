package together

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

var cheap = browser.Options{NoWebGL: true}

func sshUser(t *testing.T, server *host.Host, name string) terminal.SSH {
	return terminal.SSH{Addr: server.SSH, User: name, Key: terminal.NewKey(t)}
}

func webUser(t *testing.T, server *host.Host, name, query string) *browser.Page {
	page := browser.Open(t, server.URL("/?"+query), cheap)
	page.SignUp(name)
	return page
}

func say(term *terminal.Terminal, line string) { term.Type(terminal.Enter + line + terminal.Enter) }

// eyes watch a room, so that a test can decide which key to press.
type eyes struct {
	state atomic.Pointer[protocol.State]
}

func watch(t *testing.T, server *host.Host, room string) *eyes {
	t.Helper()
	c, err := client.Dial(t.Context(), server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	if err == nil {
		_, err = c.Join(t.Context(), &protocol.Join{Room: room, Watch: true})
	}
	if err != nil {
		t.Fatal(err)
	}
	e := new(eyes)
	handlers := client.Handlers{State: func(state *protocol.State) error { e.state.Store(state); return nil }}
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(stop)
	go func() { _ = c.Run(ctx, handlers.Dispatch) }()
	host.Eventually(t, "a first state", func() bool { return e.state.Load() != nil })
	return e
}

func (e *eyes) score(name string) *protocol.Score {
	for _, score := range e.state.Load().Scores {
		if score.Name == name {
			return score
		}
	}
	return new(protocol.Score)
}

// toward returns the index of the arrow that points most nearly along dx, dy:
// right, down, left or up.
func toward(dx, dy int32) int {
	switch {
	case dx >= max(dy, -dy):
		return 0
	case -dx >= max(dy, -dy):
		return 2
	case dy > 0:
		return 1
	}
	return 3
}

var arrows = [4]string{terminal.Right, terminal.Down, terminal.Left, terminal.Up}

// chase returns the keys that aim at a victim and close in. Getting level first
// keeps the victim off the diagonal, where two arrows meet.
func chase(e *eyes, hunter, victim string) string {
	me, target := e.score(hunter), e.score(victim)
	dx, dy := target.X-me.X, target.Y-me.Y
	way := toward(dx, 2*dy)
	course := "dsaw"[way : way+1]
	if way%2 == 0 && max(dx, -dx) < 12 {
		course = "x"
	}
	return arrows[toward(dx, dy)] + course
}

// hunt chases a victim by the keyboard, firing, until the hunter has a kill.
func hunt(t *testing.T, term *terminal.Terminal, e *eyes, hunter, victim string) {
	t.Helper()
	term.Type("f")
	last := ""
	host.Eventually(t, "a kill", func() bool {
		if keys := chase(e, hunter, victim); keys != last {
			term.Type(keys)
			last = keys
		}
		return e.score(hunter).Kills > 0
	})
	term.Type("fx")
}

// openField is a map with nothing to hide behind.
func openField() string {
	floor, spawns := strings.Repeat(".", 21)+"\n", ".S.....S.....S.....S.\n"
	return floor + spawns + strings.Repeat(floor, 7) + spawns + floor
}
