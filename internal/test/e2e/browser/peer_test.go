package browser

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/client"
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
