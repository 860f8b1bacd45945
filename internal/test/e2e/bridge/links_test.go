package bridge

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestLatencyIsShownAndACutSeatIsResumed(t *testing.T) {
	server := host.Start(t)
	link := slowlink.Start(t, server.HTTP, slowlink.Shape{RoundTrip: 200 * time.Millisecond})
	ada, first := join(t, link.Addr(), protocol.Protobuf, "ada", "")
	awaitScore(t, ada, "ada", func(score *protocol.Score) bool { return score.Latency >= 200 })

	bob, _ := join(t, server.HTTP, protocol.Plain, "bob", "")
	link.Cut()
	awaitScore(t, bob, "ada", func(score *protocol.Score) bool { return score.Away })
	if _, again := join(t, link.Addr(), protocol.JSON, "", first.Token); again.Seat != first.Seat || again.Name != "ada" {
		t.Errorf("came back as %v", again)
	}
}

func TestStalledPlayerSkipsStatesAndLosesNoChat(t *testing.T) {
	for name, options := range map[string]client.Options{"whole": {}, "deltas": {Deltas: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stall(t, options)
		})
	}
}

func stall(t *testing.T, options client.Options) {
	server := host.Start(t)
	link := slowlink.Start(t, server.HTTP, slowlink.Shape{})
	ada, _ := joinWith(t, link.Addr(), options, "ada", "")
	bob, _ := join(t, server.HTTP, protocol.Protobuf, "bob", "")
	var tick atomic.Uint32
	fight(t, bob, 1, func(state *protocol.State) { tick.Store(state.Tick) })

	if options.Deltas { // until a link has answered, it is trusted with more bytes than the whole stall takes
		awaitScore(t, ada, "ada", func(score *protocol.Score) bool { return score.Latency > 0 })
	}
	link.Stall()
	const stalledTicks = 150
	host.Eventually(t, "the match to go on", func() bool { return tick.Load() > stalledTicks })
	if err := bob.SendSay(&protocol.Say{Text: "still there?"}); err != nil {
		t.Fatal(err)
	}
	link.Resume()

	stale := 0
	for heard, caughtUp := false, false; !heard || !caughtUp; {
		packet, err := ada.Receive(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		switch message := packet.Message.(type) {
		case *protocol.Said:
			heard = message.Text == "still there?"
		case *protocol.State:
			if caughtUp = message.Tick > stalledTicks; !caughtUp {
				stale++
			}
		}
	}
	if stale > stalledTicks/2 {
		t.Errorf("%d old states had been queued", stale)
	}
}

func TestStopSaysGoodbye(t *testing.T) {
	server := host.Start(t)
	ada, _ := join(t, server.HTTP, protocol.Plain, "ada", "")
	ended := make(chan error)
	go func() { ended <- ada.Run(t.Context(), new(client.Handlers).Dispatch) }()
	server.Stop()
	if bye, ok := errors.AsType[*client.Error](<-ended); !ok || bye.Code != "shutdown" {
		t.Errorf("the connection ended with %v", bye)
	}
}
