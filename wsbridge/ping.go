package wsbridge

import (
	"strconv"
	"time"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

// pingInterval keeps the latency in the scores fresh. A quiet connection gets
// a Ping only on each heartbeat.
const pingInterval = 3 * time.Second

// A ping is the latest Ping.
type ping struct {
	sentAt  time.Time
	stamp   string
	awaited bool
}

// probe feeds the pacer, and sends any Ping that is due along with it. On an
// unordered link, the probe is a Ping, which the transport acknowledges.
func (s *session) probe(now time.Time) {
	switch {
	case s.finished:
	case now.Sub(s.ping.sentAt) >= pingInterval || !s.conn.Ordered():
		s.conn.Probe(now, s.nextPing)
	default:
		s.conn.Probe(now, nil)
	}
}

func (s *session) nextPing(now time.Time) link.Message {
	s.ping = ping{sentAt: now, stamp: strconv.FormatInt(now.UnixMilli(), 10), awaited: true}
	return encode(s.encoding, protocol.ActionPing, &protocol.Ping{Time: s.ping.stamp}).Message
}

// Pong times only the latest Ping, by the server's own clock.
func (s *session) Pong(pong *protocol.Pong) {
	if !s.ping.awaited || pong.Time != "" && pong.Time != s.ping.stamp {
		return
	}
	s.ping.awaited = false
	if s.visit != nil {
		s.visit.SetLatency(s.serving.arrived.Sub(s.ping.sentAt))
	}
}

// beat probes a connection that has no frames to do it, until the session ends.
func (s *session) beat() {
	s.write(func() {
		s.probe(time.Now())
		s.heartbeat.Reset(link.Heartbeat)
	})
}
