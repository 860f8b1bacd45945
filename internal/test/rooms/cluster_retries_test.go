package rooms_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// late is longer than an edge waits for its first answer.
const late = 1800 * time.Millisecond

func (c *client) timesHeard(text string) (n int) {
	c.view()
	for _, event := range c.events {
		if strings.Contains(event.Text, text) {
			n++
		}
	}
	return n
}

func TestACommandWhoseAnswerIsLateIsCarriedOutOnce(t *testing.T) {
	for name, c := range map[string]struct {
		give           func(*client) error
		heard, refusal string
		times          int
	}{
		"chat":      {func(c *client) error { return c.Say("", "hello") }, "hello", "", 1},
		"an order":  {func(c *client) error { return c.Order(spec.Order{Verb: spec.Restart}) }, "ended the round", "", 1},
		"a refusal": {func(c *client) error { return c.Say(room.TeamChat, "psst") }, "psst", "bad_channel", 0},
	} {
		t.Run(name, func(t *testing.T) {
			inBout(t, 1, func(b *bout) {
				calls := b.countCalls()
				b.edge.holdBack(late)
				want(b.world, "the refusal", codeOf(c.give(b.ada)), c.refusal)
				b.advance(time.Second)
				want(b.world, "it was sent again", calls.Load() > 1, true)
				want(b.world, "times heard", b.bob.timesHeard(c.heard), c.times)
			})
		})
	}
}

func TestARetryThatFollowsARoomToAnotherNodeIsNotCarriedOutThere(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		calls := b.countCalls()
		b.edge.holdBack(late)
		go func() {
			<-time.After(tick)
			b.first.stop(b.t.Context())
		}()
		want(b.world, "the error", b.ada.Say("", "hello"), nil)
		want(b.world, "the next line", b.ada.Say("", "again"), nil)
		b.advance(time.Second)
		want(b.world, "the node, and that a line was sent again", fmt.Sprint(b.bob.info().Node, calls.Load() > 2), "secondtrue")
		want(b.world, "times heard", fmt.Sprint(b.bob.timesHeard("hello"), b.bob.timesHeard("again")), "1 1")
	})
}

// listen calls count with each message of the cluster whose subject has a word in it.
func (c *fleet) listen(count func(*nats.Msg), words ...string) {
	conn := c.machines[0].node.Conn
	_, err := conn.Subscribe("hovershell.>", func(m *nats.Msg) {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(m.Subject, word) }) {
			count(m)
		}
	})
	want(c.world, "listening", errors.Join(err, conn.Flush()), nil)
}

func (c *fleet) countCalls() *atomic.Int64 {
	calls := new(atomic.Int64)
	c.listen(func(*nats.Msg) { calls.Add(1) }, string(wire.Say), string(wire.Order))
	return calls
}

func TestARoomInPlayIsListedAgainOnlyNowAndThenAndItsClockRunsOn(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		var listings atomic.Int64
		b.listen(func(m *nats.Msg) { listings.Add(int64(bytes.Count(m.Data, []byte(`"key"`)))) }, string(wire.OpenRooms.Updates))
		for range 50 {
			b.advance(time.Second)
			listed, shown := b.rooms()[0], b.ada.frame().Room
			if (listed.TimeLeft - shown.TimeLeft).Abs() > 2*tick {
				t.Fatalf("the list has %v left, and the room %v", listed.TimeLeft, shown.TimeLeft)
			}
		}
		want(b.world, "listings in 50 seconds", listings.Load(), 1)

		b.bob.Leave()
		want(b.world, "players listed at once", b.rooms()[0].Players, 1)
		want(b.world, "at a node that has just started", b.start("new", edgeOnly).Rooms()[0].TimeLeft, b.rooms()[0].TimeLeft)
	})
}
