package cluster

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A connection is a player in one seat.
type connection struct {
	*player
	client *client.Client
	room   string
	// These are guarded by the player's lock.
	seat, sent, acked uint32
	// replacedAt is the last input sent before the account got a seat elsewhere.
	replacedAt *uint32
	// lateTicks counts the states in which a later one was in force.
	lateTicks int
	last      *protocol.State
}

func (p *player) connect(ctx context.Context, edge *host.Node, join *protocol.Join) (*connection, error) {
	socket, err := client.Dial(ctx, edge.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	if err != nil {
		return nil, err
	}
	request := &protocol.Join{Name: p.name, NewToken: p.token}
	if p.seen().state != nil {
		request = &protocol.Join{Token: p.token}
	}
	proto.Merge(request, join)
	joined, err := socket.Join(ctx, request)
	if err != nil {
		_ = socket.Close()
		return nil, err
	}
	return &connection{player: p, client: socket, room: joined.Room, seat: joined.Seat}, nil
}

func (c *connection) play(ctx context.Context) {
	defer c.client.Close()
	keys := rand.New(rand.NewPCG(*seed, uint64(crc32.ChecksumIEEE([]byte(c.name)))))
	err := c.client.Run(ctx, func(packet protocol.Packet) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		switch message := packet.Message.(type) {
		case *protocol.Joined:
			c.seat = message.Seat
		case *protocol.Notice:
			c.notices = append(c.notices, message)
		case *protocol.Left:
			return fmt.Errorf("put out of the room: %v", message)
		case *protocol.State:
			c.look(message)
			// A send that fails is followed by a read that says why.
			_ = c.act(message, keys)
		}
		return nil
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ends = append(c.ends, err)
}

func (c *connection) look(state *protocol.State) {
	c.record(c.room, state)
	last := c.last
	c.last, c.state = state, state
	if state.Phase == "results" && (last.GetPhase() != "results" || last.GetRound() != state.Round) {
		c.results++
	}
	if state.Phase != "playing" || state.Paused {
		return
	}
	if last = c.playing; last.GetRound() != state.Round || last.GetTicksLeft() != state.TicksLeft {
		if last.GetRound() == state.Round {
			c.rewound, c.stood = max(c.rewound, int(state.TicksLeft)-int(last.TicksLeft)), max(c.stood, time.Since(c.moved))
		}
		c.playing, c.moved = state, time.Now()
		c.played++
	}
	for _, score := range state.Scores {
		if score.Seat != c.seat || score.Name != c.name || score.Ack > c.sent {
			continue
		}
		if score.Ack > c.acked {
			c.acked = score.Ack
			c.answered++
		}
		if c.replacedAt != nil && score.Ack > *c.replacedAt {
			c.lateTicks++
		}
	}
}

func (c *connection) act(state *protocol.State, keys *rand.Rand) error {
	switch {
	case keys.IntN(ticksAnInput) > 0:
		return nil
	case state.Phase == "results":
		// Everyone gets some seconds to see the result, even from an edge that is away.
		if c.resting.Load() || state.TicksLeft > 8*tickRate {
			return nil
		}
		return c.client.SendReady(&protocol.Ready{})
	}
	c.sent++
	return c.client.SendInput(&protocol.Input{Seq: c.sent, MoveX: keys.Int32N(3) - 1, MoveY: keys.Int32N(3) - 1, Buttons: uint32(sim.Fire | sim.Assist)})
}
