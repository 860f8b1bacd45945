package edge

import (
	"sync"

	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// maxHeldInputs is in bytes, and well under the largest message that NATS takes.
const maxHeldInputs = 64 << 10

// Input numbers an input here, so that it can be sent again if it is lost.
func (l *link) Input(input room.Input) {
	l.mu.Lock()
	if input.Seq == 0 {
		input.Seq = l.input.Seq + 1
	}
	if l.seat == sim.Nobody || !input.Interjected && input.Seq <= l.input.Seq {
		l.mu.Unlock()
		return
	}
	if !input.Interjected {
		l.input = input.Input
	}
	v, sent := l.mirror, l.onWire(input)
	l.mu.Unlock()
	v.sendInput(sent)
}

// onWire needs the link's lock.
func (l *link) onWire(input room.Input) wire.Input {
	return wire.Input{Input: input, Number: l.number, Epoch: l.inputEpoch, Latency: l.client.Latency()}
}

// ReadInput is [room.Client.ReadInput], for this node's host.
func (e *Edge) ReadInput(number uint64) bool {
	l := e.link(number)
	return l != nil && l.client.ReadInput()
}

// heldInputs wait until just before their rooms step, and then go to each host as one message.
type heldInputs struct {
	mu     sync.Mutex
	byHost map[string][]byte
}

func (v *mirror) sendInput(sent wire.Input) {
	n, host, held := v.edge.node, v.hostID(), &v.edge.inputs
	if host == n.Self.ID {
		v.edge.config.Host.Input(n.Self.ID, sent)
		return
	}
	held.mu.Lock()
	message := held.byHost[host]
	if message == nil {
		message = wire.InputsHeader(n.Self.ID)
	}
	message = sent.Append(message)
	held.byHost[host] = message
	held.mu.Unlock()
	if !v.holding.Load() || len(message) > maxHeldInputs {
		v.edge.releaseInputs()
	}
}

// releaseInputs sends those of every room, since none is the worse for coming early.
func (e *Edge) releaseInputs() {
	e.inputs.mu.Lock()
	defer e.inputs.mu.Unlock()
	for host, message := range e.inputs.byHost {
		_ = e.node.Conn.Publish(wire.InputsSubject(host), message) // the next member sync has them too
	}
	clear(e.inputs.byHost)
}
