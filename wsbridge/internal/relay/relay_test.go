package relay

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

const lineBurst = 5

type fixture struct {
	*Relay
	t      *testing.T
	server *wstest.Server
}

func run(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		relay, err := New(arcade.NoPeers().Forwarder)
		if err != nil {
			t.Fatal(err)
		}
		f := &fixture{Relay: relay, t: t}
		f.server = wstest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if conn, err := link.Upgrade(w, r, func(int, error) {}); err == nil {
				payer := limits.Alone(new(limits.Usage))
				conn.Payer = func() limits.Payer { return payer }
				f.Serve(t.Context(), conn)
			}
		}))
		test(f)
	})
}

func line(lobby, text string) string {
	return fmt.Sprintf(`{"LobbyId":%q,"MessageContent":%q}`, lobby, text)
}

func (f *fixture) join(lobby string) *wstest.Socket {
	socket := f.server.Dial(f.t, "/", "192.0.2.1", nil)
	socket.Send(line(lobby, ""))
	synctest.Wait()
	return socket
}

// want checks everything that a socket has been sent.
func (f *fixture) want(socket *wstest.Socket, lines ...string) {
	f.t.Helper()
	synctest.Wait()
	var got []string
	for socket.Unread() > 0 {
		message, _ := socket.Next()
		if !message.Text {
			f.t.Errorf("%q is not a text message", message.Data)
		}
		got = append(got, string(message.Data))
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", lines) {
		f.t.Errorf("got %q, want %q", got, lines)
	}
}

func (f *fixture) wantLobbies(n int) {
	f.t.Helper()
	synctest.Wait()
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.lobbies) != n {
		f.t.Errorf("there are %d lobbies, want %d", len(f.lobbies), n)
	}
}

func TestLinesReachTheirLobbyUnchanged(t *testing.T) {
	run(t, func(f *fixture) {
		ada, bob, other := f.join("a"), f.join("a"), f.join("b")
		ada.Send(`{"LobbyId":`)
		ada.Send(`{"lobbyId":"a","messageContent":" <b>Ada:</b>\t\"héllo\" "}`)
		f.want(ada, " <b>Ada:</b>\t\"héllo\" ")
		f.want(bob, " <b>Ada:</b>\t\"héllo\" ")
		f.want(other)
	})
}

func TestLimitsTellOnlyTheSender(t *testing.T) {
	run(t, func(f *fixture) {
		ada, bob := f.join("a"), f.join("a")
		longest := strings.Repeat("é", 280)
		for _, text := range []string{longest + "!", strings.Repeat("x", 9000), longest, "2", "3", "4", "5", "6"} {
			ada.Send(line("a", text))
		}
		f.want(ada, "Not sent: a line has at most 280 characters.", "Not sent: "+link.ErrTooLarge.Error()+".",
			longest, "2", "3", "4", "5", "Not sent: the limit is 5 relayed lines at once, then 1 a second.")
		time.Sleep(time.Second)
		ada.Send(line("a", "7"))
		f.want(bob, longest, "2", "3", "4", "5", "7")
	})
}

func TestEmptyAndInactiveLobbiesAreRemoved(t *testing.T) {
	run(t, func(f *fixture) {
		quiet, leaving := f.join("quiet"), f.join("left")
		f.wantLobbies(2)
		leaving.Close()
		f.wantLobbies(1)
		time.Sleep(inactiveAfter)
		f.wantLobbies(0)
		quiet.Send(line("quiet", "still here"))
		f.want(quiet, "still here")
		for i := range 3 * maxLobbies {
			quiet.Send(line(fmt.Sprint(i), ""))
		}
		f.wantLobbies(maxLobbies)
	})
}

func TestSilentNewcomerIsDropped(t *testing.T) {
	run(t, func(f *fixture) {
		began := time.Now()
		if _, open := f.server.Dial(f.t, "/", "192.0.2.1", nil).Next(); open || time.Since(began) != link.Greeting {
			f.t.Errorf("open is %v after %v", open, time.Since(began))
		}
	})
}

func TestClientThatFallsBehindIsDropped(t *testing.T) {
	run(t, func(f *fixture) {
		f.join("a").StopReading()
		for range maxQueued/lineBurst + 2 {
			speaker := f.join("a")
			for range lineBurst {
				speaker.Send(line("a", "hi"))
			}
			f.want(speaker, "hi", "hi", "hi", "hi", "hi")
			speaker.Close()
		}
		f.wantLobbies(0)
	})
}
