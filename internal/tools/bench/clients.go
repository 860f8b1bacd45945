package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A connection is one client's link to the server.
type connection interface {
	io.Closer
	press(control sim.Control) error
	// receive reports what arrives to the client, until the link ends.
	receive(c *client) error
}

// A clientPool is all the clients of one measurement.
type clientPool struct {
	game    sim.Game
	options Options
	child   *child
	fail    context.CancelCauseFunc
	meter   meter
	lobby   lobby
	running sync.WaitGroup
	// folder is for the clients' files.
	folder string
	// edges, in a cluster, take turns as the child that a client dials.
	edges []*child
	// withoutSprites counts the terminals that still wait for theirs.
	withoutSprites atomic.Int32
}

// errFull is how a connection reports that the server had no place for it.
var errFull = errors.New("the server is full")

// arrivalGap is the mean wait between clients. With none, the handshakes alone
// would make a busy server's ticks late, and it would turn the rest away.
const arrivalGap = 8 * time.Millisecond

// gather connects the clients one by one, so that rooms exist before their spectators come.
func (c *clientPool) gather(ctx context.Context) error {
	dial := c.dialWebSocket
	switch c.options.Via {
	case "ssh":
		dial = c.dialSSH
	case "openssh":
		dial = c.dialOpenSSH
	}
	for index := range c.options.clients() {
		if err := pause(ctx, rand.N(2*arrivalGap)); err != nil {
			return err
		}
		if len(c.edges) > 0 {
			c.child = c.edges[index%len(c.edges)]
		}
		role := c.options.role(index)
		conn, err := dial(role)
		if errors.Is(err, errFull) {
			c.meter.refuse(role)
			continue
		}
		if err != nil {
			return fmt.Errorf("client %d could not join: %w", index+1, err)
		}
		if t, ok := conn.(*terminal); ok && role.room == "" && c.options.Chat > 0 {
			conn = chatClient{t, &c.lobby}
		}
		if t, ok := conn.(*terminal); ok && role.room != "" && c.options.Sprites {
			c.withoutSprites.Add(1)
			t.gotSprites = func() { c.withoutSprites.Add(-1) }
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		client := &client{meter: &c.meter, watches: role.watch}
		c.running.Go(func() {
			defer conn.Close()
			if err := conn.receive(client); errors.Is(err, errFull) {
				c.meter.refuse(role)
			} else {
				c.fail(fmt.Errorf("%s was disconnected: %w", role.name, err))
			}
		})
		if role.plays() && c.options.Keys > 0 {
			c.running.Go(func() { c.pressKeys(ctx, conn, client, rand.New(rand.NewPCG(uint64(index), 0))) })
		}
	}
	if c.options.Chat > 0 {
		c.running.Go(func() { c.lobby.chat(ctx, c.options.Chat) })
	}
	return c.awaitSprites(ctx)
}

func (c *clientPool) leave() {
	c.fail(nil)
	c.running.Wait()
}

// pressKeys steers with half of its presses, and aims and fires with the rest.
func (c *clientPool) pressKeys(ctx context.Context, conn connection, client *client, random *rand.Rand) {
	ofKind := func(kinds ...sim.ControlKind) []sim.Control {
		return slices.DeleteFunc(slices.Clone(c.game.Controls), func(control sim.Control) bool { return !slices.Contains(kinds, control.Kind) })
	}
	moves := ofKind(sim.Drive, sim.Turn)
	groups := slices.DeleteFunc([][]sim.Control{moves, moves, ofKind(sim.Aim), ofKind(sim.Press)}, func(g []sim.Control) bool { return len(g) == 0 })
	var course sim.Direction
	// The gaps vary, so that presses fall everywhere in a tick.
	for len(groups) > 0 && pause(ctx, time.Duration((0.5+random.Float64())*float64(time.Second)/c.options.Keys)) == nil {
		group := groups[random.IntN(len(groups))]
		control := group[random.IntN(len(group))]
		if steers := control.Kind == sim.Drive || control.Kind == sim.Turn; steers && control.Direction != course {
			course = control.Direction
			client.pressed.CompareAndSwap(nil, new(time.Now()))
		}
		if conn.press(control) != nil {
			return // receive reports why
		}
	}
}
