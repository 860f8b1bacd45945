package compat

import (
	"crypto/rand"
	"slices"
	"sync"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

const tickRate = 30

// An account is a name with its token. The zero value is a guest.
type account struct{ name, token string }

func register(t *testing.T, server *host.Host, name string) account {
	t.Helper()
	a := account{name, rand.Text()}
	c := dial(t, server)
	defer c.Close()
	check(t, c.SendHello(&protocol.Hello{Name: name, NewToken: a.token}))
	_, err := client.Await[*protocol.Welcome](patiently(t), c)
	check(t, err)
	return a
}

// A player is a connection that keeps all that it is sent, and sends no input.
type player struct {
	*client.Client
	t *testing.T

	mu       sync.Mutex
	received []proto.Message
}

func (a account) join(t *testing.T, server *host.Host, join *protocol.Join) *player {
	t.Helper()
	p := connect(t, server)
	join.Token = a.token
	check(t, p.SendJoin(join))
	return p
}

// signIn stays in the lobby.
func (a account) signIn(t *testing.T, server *host.Host) *player {
	t.Helper()
	p := connect(t, server)
	check(t, p.SendHello(&protocol.Hello{Token: a.token}))
	await(p, "a welcome", anything[*protocol.Welcome])
	return p
}

func connect(t *testing.T, server *host.Host) *player {
	t.Helper()
	p := &player{Client: dial(t, server), t: t}
	var reading sync.WaitGroup
	reading.Go(func() {
		// A connection that ends too soon fails the wait for its next message.
		_ = p.Run(t.Context(), func(packet protocol.Packet) error {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.received = append(p.received, packet.Message)
			return nil
		})
	})
	t.Cleanup(reading.Wait)
	return p
}

// received returns the messages of one type that a player has been sent so far.
func received[M proto.Message](p *player) (all []M) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, message := range p.received {
		if wanted, ok := message.(M); ok {
			all = append(all, wanted)
		}
	}
	return all
}

// await returns the first message that suits, which may have come already.
func await[M proto.Message](p *player, what string, suits func(M) bool) (found M) {
	p.t.Helper()
	index := -1
	defer func() {
		if index < 0 {
			all := received[M](p)
			p.t.Logf("the last of its kind was %v, with the errors %v", all[max(len(all)-1, 0):], received[*protocol.Error](p))
		}
	}()
	host.Eventually(p.t, what, func() bool {
		all := received[M](p)
		index = slices.IndexFunc(all, suits)
		if index >= 0 {
			found = all[index]
		}
		return index >= 0
	})
	return found
}

func anything[M any](M) bool { return true }

func inPlay(state *protocol.State) bool { return state.Phase == "playing" && !state.Paused }

func isResult(state *protocol.State) bool { return state.Phase == "results" }

// leave gives up the seat, which a connection that only closed would keep.
func (p *player) leave() {
	p.t.Helper()
	check(p.t, p.SendLeave(&protocol.Leave{}))
	await(p, "the lobby", anything[*protocol.Left])
	_ = p.Close()
}

// seat takes players from the lobby to a room, in order.
func seat(room *protocol.Join, players ...*player) {
	for _, p := range players {
		p.t.Helper()
		check(p.t, p.SendJoin(room))
		await(p, "a seat", anything[*protocol.Joined])
	}
}

// ready has players ask for the round.
func ready(players ...*player) {
	for _, p := range players {
		check(p.t, p.SendReady(&protocol.Ready{}))
	}
}

// playOn waits until the player has seen a round go on for two seconds more.
func (p *player) playOn() {
	p.t.Helper()
	await(p, "a round", inPlay)
	states := received[*protocol.State](p)
	now := states[len(states)-1]
	await(p, "the round to go on", func(s *protocol.State) bool {
		return inPlay(s) && s.Round == now.Round && s.TicksLeft+2*tickRate <= now.TicksLeft
	})
}
