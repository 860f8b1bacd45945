package rtc

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

const (
	connectLimit = 10 * time.Second
	// maxUnacknowledged stands in for a full socket, since sending never blocks.
	maxUnacknowledged = 512 << 10
	// A browser needs a channel of its own to make an offer. None is read.
	maxPeerChannels = 4
)

var errNotReading = errors.New("the peer has stopped reading")

// A channel is a [link.Wire] whose probes are answered by SCTP's own
// acknowledgements.
type channel struct {
	peer     *webrtc.PeerConnection
	data     *webrtc.DataChannel
	incoming chan []byte
	closed   chan struct{}
	shut     func()
	answered func()

	sent     atomic.Uint64
	probedAt atomic.Uint64 // the value of sent at the probe in flight, or zero
}

// newChannel calls settled when the channel opens, and when it closes.
func newChannel(api *webrtc.API, settled func()) (*channel, error) {
	peer, err := api.NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return nil, err
	}
	data, err := peer.CreateDataChannel("data", &webrtc.DataChannelInit{Ordered: new(false)})
	if err != nil {
		return nil, errors.Join(err, peer.Close())
	}
	c := &channel{peer: peer, data: data, incoming: make(chan []byte), closed: make(chan struct{})}
	c.shut = sync.OnceFunc(func() {
		settled()
		close(c.closed)
	})
	connecting := time.AfterFunc(connectLimit, c.Close)
	data.OnOpen(func() {
		connecting.Stop()
		settled()
	})
	data.OnClose(c.shut)
	data.OnBufferedAmountLow(c.checkProbe)
	data.OnMessage(func(message webrtc.DataChannelMessage) {
		select {
		case c.incoming <- message.Data:
		case <-c.closed:
		}
	})
	var peerChannels atomic.Int32
	peer.OnDataChannel(func(other *webrtc.DataChannel) {
		other.OnMessage(func(webrtc.DataChannelMessage) {})
		if peerChannels.Add(1) > maxPeerChannels {
			c.shut()
		}
	})
	peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed || state == webrtc.PeerConnectionStateClosed {
			c.shut()
		}
	})
	return c, nil
}

func (c *channel) Read() ([]byte, error) {
	select {
	case data := <-c.incoming:
		if len(data) > limits.MaxMessage {
			return nil, link.ErrTooLarge
		}
		return data, nil
	case <-c.closed:
		return nil, net.ErrClosed
	}
}

func (c *channel) Write(message link.Message) (err error) {
	switch {
	case c.data.BufferedAmount() > maxUnacknowledged:
		return errNotReading
	case message.Text:
		err = c.data.SendText(string(message.Data))
	default:
		err = c.data.Send(message.Data)
	}
	c.sent.Add(uint64(len(message.Data)))
	c.checkProbe()
	return err
}

func (c *channel) OnAnswer(answered func()) { c.answered = answered }

func (c *channel) Probe() error {
	c.probedAt.Store(c.sent.Load())
	c.checkProbe()
	return nil
}

// checkProbe answers the probe once only what came after it is unacknowledged,
// and has pion call again when that comes to be so.
func (c *channel) checkProbe() {
	probedAt := c.probedAt.Load()
	if probedAt == 0 {
		return
	}
	after := c.sent.Load() - probedAt
	c.data.SetBufferedAmountLowThreshold(after)
	if c.data.BufferedAmount() <= after && c.probedAt.CompareAndSwap(probedAt, 0) {
		c.answered()
	}
}

func (c *channel) Ordered() bool { return false }

func (c *channel) Finish() {
	if c.data.Close() != nil {
		c.shut()
	}
}

func (c *channel) Close() {
	c.shut()
	c.peer.Close()
}
