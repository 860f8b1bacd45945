package browser

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

// A peer is another player, on the Go client, which costs far less than a
// second Chromium.
type peer struct {
	*client.Client
	joined *protocol.Joined

	mu    sync.Mutex
	heard []*protocol.Said
	state *protocol.State
}

func joinPeer(t *testing.T, addr string, join *protocol.Join) *peer {
	t.Helper()
	c, err := client.Dial(t.Context(), "ws://"+addr+"/ws", client.Options{Encoding: protocol.Protobuf})
	check(t, err)
	p := &peer{Client: c}
	p.joined, err = c.Join(t.Context(), join)
	check(t, err)
	var listening sync.WaitGroup
	listening.Go(func() { _ = c.Run(context.Background(), p.note) }) // ends when the connection does
	t.Cleanup(func() {
		c.Close()
		listening.Wait()
	})
	return p
}

func (p *peer) note(packet protocol.Packet) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch message := packet.Message.(type) {
	case *protocol.Said:
		p.heard = append(p.heard, message)
	case *protocol.State:
		p.state = message
	}
	return nil
}

func (p *peer) hasHeard(channel, text string) func() bool {
	return func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return slices.ContainsFunc(p.heard, func(s *protocol.Said) bool { return s.Channel == channel && s.Text == text })
	}
}

func (p *peer) seesWatchers(count uint32) func() bool {
	return func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.state.GetWatchers() == count
	}
}

// seesPresent is for a player who has a seat and a connection.
func (p *peer) seesPresent(name string, present bool) func() bool {
	return func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return slices.ContainsFunc(p.state.GetScores(), func(s *protocol.Score) bool { return s.Name == name && !s.Away && !s.Gone }) == present
	}
}

// recordRound has a player play a second of snakes in public, and returns the ID of its replay.
func recordRound(t *testing.T, server *host.Host, name string) (id string) {
	t.Helper()
	p := joinPeer(t, server.HTTP, &protocol.Join{Name: name, Game: "snakes", Seats: 1, Bots: "off", Seconds: 1})
	host.Eventually(t, "the results", func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		id = p.state.GetReplay()
		return id != ""
	})
	check(t, p.SendLeave(&protocol.Leave{}))
	host.Eventually(t, "the stored replay", func() bool { return server.Count("SELECT count(*) FROM match_results WHERE replay = ?", id) > 0 })
	return id
}
