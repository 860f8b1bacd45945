package link

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/transport/pace"
)

const (
	// Heartbeat is the longest that a caller should go without trying a probe.
	// Proxies close a connection after about a minute of quiet.
	Heartbeat = 15 * time.Second
	// Greeting is how long a client has to say who it is, or where it is going.
	Greeting = 30 * time.Second

	answerLimit = 45 * time.Second
	// farewellLimit is how long the last messages get to reach the client.
	farewellLimit = 2 * time.Second

	messagesPerSecond = 200
	messageBurst      = 1000
	// packetBytes cost as much again as a packet does.
	packetBytes = 128
	// floodPause bounds the processor time that a flood can take.
	floodPause = time.Millisecond
)

// These errors from [Conn.Read] are fit to show, and leave the connection usable.
var (
	ErrTooLarge = fmt.Errorf("the message is too large: the limit is 8 KiB (%d bytes)", limits.MaxMessage)
	ErrTooFast  = fmt.Errorf("too many messages: the limit is %d a second, and the rest are dropped", messagesPerSecond)
)

// A Message is one message for the client.
type Message struct {
	Data []byte
	Text bool
}

// A Wire is a transport. One goroutine reads, one at a time writes, and any may close.
type Wire interface {
	// Read returns the next message, which is good until the next Read.
	Read() ([]byte, error)
	Write(Message) error
	// OnAnswer is called first, with the function that takes answers to probes.
	OnAnswer(func())
	// Probe asks to be told when everything written so far has arrived.
	Probe() error
	// Ordered reports whether messages arrive in the order they were sent.
	Ordered() bool
	// Finish asks the client to hang up once it has read everything.
	Finish()
	// Close hangs up, and ends any Read or Write.
	Close()
}

// A Conn is a [Wire] with limits and pacing. After a failed write it closes
// itself, so only the reader needs to look at errors.
type Conn struct {
	// Payer says who pays for what is read. Set it before the first Read.
	Payer func() limits.Payer

	wire     Wire
	pacer    pace.Pacer
	watchdog *time.Timer
	broken   bool // a write has failed

	inbound  *rate.Limiter
	warnedAt time.Time
}

// New takes over a wire. The caller must Close the connection.
func New(wire Wire) *Conn {
	c := &Conn{
		Payer:    func() limits.Payer { return limits.Payer{} },
		wire:     wire,
		watchdog: time.AfterFunc(answerLimit, wire.Close),
		inbound:  newLimiter(),
	}
	wire.OnAnswer(c.answered)
	return c
}

// Read returns the next message, which is good until the next Read.
func (c *Conn) Read() ([]byte, error) {
	for {
		data, err := c.wire.Read()
		if Fatal(err) {
			return nil, err
		}
		if err != nil {
			c.throttle(limits.MaxMessage)
		} else {
			c.throttle(len(data))
		}
		now := time.Now()
		if c.inbound.AllowN(now, 1) {
			return data, err
		}
		time.Sleep(floodPause)
		if now.Sub(c.warnedAt) >= time.Second {
			c.warnedAt = now
			return nil, ErrTooFast
		}
	}
}

// throttle waits until the sender's budget covers a packet of some bytes.
func (c *Conn) throttle(bytes int) { c.Payer().Wait(limits.Packet, 1+bytes/packetBytes) }

// Write sends a message, however far behind the link is.
func (c *Conn) Write(now time.Time, message Message) {
	if c.broken {
		return
	}
	c.pacer.Wrote(now, len(message.Data))
	c.check(c.wire.Write(message))
}

// Ready reports whether the link has room for a message that could be skipped.
func (c *Conn) Ready(now time.Time) bool { return c.pacer.Ready(now) }

// Probe sends a probe if one is due. If ping is not nil, what it returns goes
// out as part of the probe.
func (c *Conn) Probe(now time.Time, ping func(time.Time) Message) {
	if c.broken || !c.pacer.Probe(now) {
		return
	}
	if ping != nil {
		c.check(c.wire.Write(ping(now)))
	}
	c.check(c.wire.Probe())
}

func (c *Conn) answered() {
	c.pacer.Answered(time.Now())
	c.watchdog.Reset(answerLimit)
}

// Ordered reports whether messages arrive in the order they were sent.
func (c *Conn) Ordered() bool { return c.wire.Ordered() }

// Finish is the writer's last call. Reading fails once the client has had what
// was written, or a short time to get it.
func (c *Conn) Finish() {
	c.CloseSoon()
	c.wire.Finish()
}

// CloseSoon leaves a short time for last words, even to a writer that is stuck.
func (c *Conn) CloseSoon() { time.AfterFunc(farewellLimit, c.wire.Close) }

// Close hangs up at once. Any goroutine may call it, more than once.
func (c *Conn) Close() {
	c.wire.Close()
	c.watchdog.Stop()
}

// Drain reads and discards until the connection ends.
func (c *Conn) Drain() {
	for {
		if _, err := c.Read(); Fatal(err) {
			return
		}
	}
}

// Fatal reports whether an error from [Conn.Read] is the end of the connection.
func Fatal(err error) bool {
	return err != nil && !errors.Is(err, ErrTooLarge) && !errors.Is(err, ErrTooFast)
}

// check leaves the reader time for what came before a hang-up, such as a Leave.
func (c *Conn) check(err error) {
	if err != nil {
		c.broken = true
		c.CloseSoon()
	}
}

func newLimiter() *rate.Limiter { return rate.NewLimiter(messagesPerSecond, messageBurst) }
