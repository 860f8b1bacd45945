package host

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// A proxy is the [room.Client] that stands for a connection at an edge.
type proxy struct {
	wire.Connection
	host   *Host
	member *engine.Member
	person int64
	visit  atomic.Uint64
	// missed counts the member syncs that have not named it.
	missed atomic.Int32
	active atomic.Bool
	// latency is the round trip from the player, of which delay is the part between the two nodes.
	latency, delay atomic.Int64

	// commanding is held while a command is carried out. lastCommand is the ID of the last that was not refused.
	commanding  sync.Mutex
	lastCommand atomic.Uint64

	// The room and its epoch stay after the connection has left it, for its last events.
	mu         sync.Mutex
	room       string
	epoch      uint64
	inputEpoch uint32
	// differed is set if the edge had the place wrong at the last member sync.
	differed bool
}

// A token is what a room's log has of a proxy.
type token struct {
	wire.Connection
	visit, lastCommand uint64
}

func (p *proxy) token() token { return token{p.Connection, p.visit.Load(), p.lastCommand.Load()} }

func (t token) String() string {
	return fmt.Sprintf("%s %d %d %d", t.Edge, t.Number, t.visit, t.lastCommand)
}

func parseToken(text string) (t token, ok bool) {
	_, err := fmt.Sscan(text, &t.Edge, &t.Number, &t.visit, &t.lastCommand)
	return t, err == nil
}

func connectionOf(client room.Client) wire.Connection {
	if client == nil {
		return wire.Connection{}
	}
	return client.(*proxy).Connection
}

func (h *Host) proxy(at wire.Connection) *proxy {
	found, _ := h.proxies.Load(at)
	p, _ := found.(*proxy)
	return p
}

// newProxy replaces any that the connection has. It and endProxy need the lock replacing.
func (h *Host) newProxy(at wire.Connection, person room.Person) *proxy {
	p := &proxy{Connection: at, host: h, person: person.ID}
	if former := h.proxy(at); former != nil {
		former.member.Close(false)
		p.lastCommand.Store(former.lastCommand.Load())
	}
	p.member = h.engine.NewMember(p, person)
	h.proxies.Store(at, p)
	return p
}

func (h *Host) endProxy(p *proxy, how wire.Departure) {
	if how.EdgeStops {
		p.member.Lose()
	} else {
		p.member.Close(how.Dropped)
	}
	h.proxies.CompareAndDelete(p.Connection, p)
}

func (p *proxy) Send(event room.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.room != "" {
		to := wire.Recipient{Number: p.Number, Visit: p.visit.Load(), InputEpoch: p.inputEpoch}
		p.host.outbox.add(p.Edge, wire.Delivery{Room: p.room, Epoch: p.epoch, Event: event}, to)
	}
}

// Show does nothing: the room's lease sends each frame once for a whole edge.
func (p *proxy) Show(*room.Frame, sim.Seat) {}

func (p *proxy) Moved(name string, inputEpoch uint32) {
	if l := p.host.lease(name); l != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.room, p.epoch, p.inputEpoch = name, l.epoch, inputEpoch
	}
}

func (p *proxy) Latency() time.Duration { return time.Duration(p.latency.Load()) }

func (p *proxy) TakeActive() bool { return p.active.Swap(false) }

func (p *proxy) ReadInput() bool {
	return p.Edge == p.host.node.Self.ID && p.host.edge.ReadInput(p.Number)
}

// once carries out a command unless it, or a later one, has been carried out before.
func (p *proxy) once(id uint64, do func() error) error {
	p.commanding.Lock()
	defer p.commanding.Unlock()
	switch last := p.lastCommand.Load(); {
	case id < last:
		return router.ErrUnreachable // its sender has long given up
	case id == last:
		return nil
	}
	err := do()
	if err == nil {
		p.lastCommand.Store(id)
	}
	return err
}

func (h *Host) receiveInputs(message []byte) {
	edge, data := wire.CutInputsHeader(message)
	for len(data) > 0 {
		input, rest, err := wire.ReadInput(data)
		if err != nil {
			return
		}
		h.Input(edge, input)
		data = rest
	}
}

// Input plays one for a connection of an edge.
func (h *Host) Input(edge string, input wire.Input) {
	p := h.proxy(wire.Connection{Edge: edge, Number: input.Number})
	if p == nil {
		return
	}
	p.latency.Store(int64(input.Latency) + p.delay.Load())
	if input.Active {
		p.active.Store(true)
	}
	if input.Seq != 0 {
		p.member.InputInEpoch(input.Epoch, input.Input)
	}
}
