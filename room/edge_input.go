package room

import (
	"bytes"
	"encoding/binary"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/sim"
)

// A sentInput is one input on its way to a host. Its message is the edge's ID, a zero
// byte, and these fields in order, little-endian. A later release may add to the end.
type sentInput struct {
	Number      uint64
	Stint, Seen uint32
	Latency     time.Duration
	Input       sim.Input
	// Active and Interjected tell [Member.Input] and [Member.Interject] from [Member.Restate].
	Active, Interjected bool
}

func inputSubject(host string) string { return "hovershell.inputs." + host }

// keySubject takes the name of a room whose keyframe is wanted.
func keySubject(host string) string { return "hovershell.keyframes." + host }

// input numbers an input here, so that it can be sent again if it is lost.
func (e *edge) input(m *Member, input sim.Input, interjected bool) {
	m.mu.Lock()
	r := m.remote
	if input.Seq == 0 {
		input.Seq = r.input.Seq + 1
	}
	if r.seat == sim.Nobody || !interjected && input.Seq <= r.input.Seq {
		m.mu.Unlock()
		return
	}
	v, sent := r.mirror, sentInput{r.number, r.stint, m.seen, m.Latency(), input, m.active.Load(), interjected}
	if !interjected {
		r.input, m.seen = input, 0
	}
	m.mu.Unlock()
	v.sendInput(sent)
}

// heldInputs wait until just before their rooms step, and then wake NATS and a host once.
type heldInputs struct {
	mu       sync.Mutex
	messages []nats.Msg
}

func (v *mirror) sendInput(sent sentInput) {
	n, host, held := v.edge.node, v.hostID(), &v.edge.inputs
	if host == n.Self.ID {
		n.host.input(n.Self.ID, sent)
		return
	}
	data, _ := binary.Append(append([]byte(n.Self.ID), 0), binary.LittleEndian, &sent) // its size is fixed
	held.mu.Lock()
	held.messages = append(held.messages, nats.Msg{Subject: inputSubject(host), Data: data})
	held.mu.Unlock()
	if !v.holding.Load() {
		v.edge.releaseInputs()
	}
}

// releaseInputs sends those of every room, since none is the worse for coming early.
func (e *edge) releaseInputs() {
	e.inputs.mu.Lock()
	defer e.inputs.mu.Unlock()
	for i := range e.inputs.messages {
		_ = e.node.Conn.PublishMsg(&e.inputs.messages[i]) // the next roll call has it too
	}
	e.inputs.messages = e.inputs.messages[:0]
}

func (h *host) receiveInput(data []byte) {
	var sent sentInput
	edge, data, _ := bytes.Cut(data, []byte{0})
	if _, err := binary.Decode(data, binary.LittleEndian, &sent); err == nil {
		h.input(string(edge), sent)
	}
}

func (h *host) input(edge string, sent sentInput) {
	m := h.member(connection{edge, sent.Number})
	if m == nil {
		return
	}
	if m.SetLatency(sent.Latency + time.Duration(m.proxy.delay.Load())); sent.Active {
		m.active.Store(true)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.player == nil || m.proxy.stint != sent.Stint || sent.Input.Seq == 0:
	case sent.Interjected:
		sent.Input.Lag = 0
		m.inputs.Interject(sent.Input)
	default:
		m.seen = sent.Seen
		sent.Input.Lag = m.takeLag()
		m.inputs.Add(sent.Input)
	}
}
