package wsbridge

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/protocol"
)

type transport interface {
	Send(text string)
	Next() (wstest.Received, bool)
}

// A player is a client that answers no Ping unless its test does.
type player struct {
	transport
	t      *testing.T
	table  *protocol.Table
	socket *wstest.Socket
	last   protocol.Packet
}

func (f *fixture) dial() *player { return f.dialFrom(home, nil) }

func (f *fixture) dialFrom(address string, header http.Header) *player {
	socket := f.server.Dial(f.t, "/ws", address, header)
	return &player{transport: socket, t: f.t, table: f.table, socket: socket}
}

// join takes the fields of a Join, in JSON.
func (f *fixture) join(fields string) (*player, *protocol.Joined) {
	f.t.Helper()
	p := f.dial()
	return p, ask[*protocol.Joined](p, "Join", fields)
}

func (p *player) send(action, fields string) {
	p.t.Helper()
	p.Send(strings.TrimSuffix(`{"action":"`+action+`",`+fields, ",") + "}")
}

func (p *player) next() (proto.Message, bool) {
	p.t.Helper()
	message, open := p.Next()
	if !open {
		return nil, false
	}
	var err error
	p.last, err = p.table.Decode(message.Data)
	must(p.t, err)
	if message.Text != (p.last.Encoding == protocol.Plain) {
		p.t.Errorf("%v came with text = %v", p.last.Encoding, message.Text)
	}
	return p.last.Message, true
}

// awaitWhere skips to a message that fits. An Error on the way fails the test.
func awaitWhere[M proto.Message](p *player, fits func(M) bool) (want M) {
	p.t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); {
		message, open := p.next()
		if got, ok := message.(M); ok && fits(got) {
			return got
		}
		if _, refused := message.(*protocol.Error); refused || !open {
			p.t.Fatalf("waiting for %T: got %v, and open is %v", want, message, open)
		}
	}
	p.t.Fatalf("no fitting %T came", want)
	return want
}

func await[M proto.Message](p *player) M {
	p.t.Helper()
	return awaitWhere(p, func(M) bool { return true })
}

func ask[M proto.Message](p *player, action, fields string) M {
	p.t.Helper()
	p.send(action, fields)
	return await[M](p)
}

func (p *player) awaitScore(name string, fits func(*protocol.Score) bool) {
	p.t.Helper()
	awaitWhere(p, func(state *protocol.State) bool {
		for _, score := range state.Scores {
			if score.Name == name && fits(score) {
				return true
			}
		}
		return false
	})
}

func (p *player) wantError(code, part string) {
	p.t.Helper()
	if got := await[*protocol.Error](p); got.Code != code || !strings.Contains(got.Message, part) {
		p.t.Errorf("got %v, want %s with %q", got, code, part)
	}
}

func (p *player) wantRefusal(action, fields, code string) {
	p.t.Helper()
	p.send(action, fields)
	p.wantError(code, "")
}

func (p *player) wantBye(code, part string) {
	p.t.Helper()
	if got := await[*protocol.Bye](p); got.Code != code || !strings.Contains(got.Message, part) {
		p.t.Errorf("got Bye %v, want %s with %q", got, code, part)
	}
	p.wantHangUp()
}

func (p *player) wantHangUp() {
	p.t.Helper()
	if message, open := p.next(); open {
		p.t.Errorf("got %v in place of the end", message)
	}
}

func (p *player) wantEcho(text string) {
	p.t.Helper()
	p.send("Say", `"text":"`+text+`"`)
	awaitWhere(p, func(said *protocol.Said) bool { return said.Text == text })
}
