package room

import (
	"bytes"
	"sync"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// inputSubject takes an edge's ID, a zero byte, and any number of [sentInput].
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

// maxHeldInputs is in bytes, and well under the largest message that NATS takes.
const maxHeldInputs = 64 << 10

// heldInputs wait until just before their rooms step, and then go to each host as one message.
type heldInputs struct {
	mu     sync.Mutex
	byHost map[string][]byte
}

func (v *mirror) sendInput(sent sentInput) {
	n, host, held := v.edge.node, v.hostID(), &v.edge.inputs
	if host == n.Self.ID {
		n.host.input(n.Self.ID, sent)
		return
	}
	held.mu.Lock()
	message := held.byHost[host]
	if message == nil {
		message = append([]byte(n.Self.ID), 0)
	}
	message = sent.appendTo(message)
	held.byHost[host] = message
	held.mu.Unlock()
	if !v.holding.Load() || len(message) > maxHeldInputs {
		v.edge.releaseInputs()
	}
}

// releaseInputs sends those of every room, since none is the worse for coming early.
func (e *edge) releaseInputs() {
	e.inputs.mu.Lock()
	defer e.inputs.mu.Unlock()
	for host, message := range e.inputs.byHost {
		_ = e.node.Conn.Publish(inputSubject(host), message) // the next roll call has them too
	}
	clear(e.inputs.byHost)
}

func (h *host) receiveInputs(message []byte) {
	id, data, _ := bytes.Cut(message, []byte{0})
	for edge := string(id); len(data) > 0; {
		sent, rest, err := readInput(data)
		data = rest
		if err != nil {
			return
		}
		h.input(edge, sent)
	}
}

func (h *host) input(edge string, sent sentInput) {
	m := h.member(connection{edge, sent.number})
	if m == nil {
		return
	}
	m.SetLatency(sent.latency + time.Duration(m.proxy.delay.Load()))
	if sent.active {
		m.active.Store(true)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.player == nil || m.proxy.stint != sent.stint || sent.input.Seq == 0:
	case sent.interjected:
		sent.input.Lag = 0
		m.inputs.Interject(sent.input)
	default:
		m.seen = sent.seen
		sent.input.Lag = m.takeLag()
		m.inputs.Add(sent.input)
	}
}
