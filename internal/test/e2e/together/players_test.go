package together

import (
	"context"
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
