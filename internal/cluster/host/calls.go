package host

import (
	"context"
	"errors"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

var (
	errSeatedElsewhere = refusal.New("replaced", "You have taken a seat from another window or device.")
	errCutOff          = refusal.New("unavailable", "This part of the server is cut off from the rest, so rooms cannot be joined. Try again in a moment.")
	// These two become a reply's fields of those names.
	errAgain = errors.New("ask again")
	errGone  = errors.New("no such room is open")
)

// An intent is what a host must know of a call, to decide whether to take its room.
type intent struct {
	room  string
	asker room.Person
	// opens says that the call may open its room, or change it while it is closed.
	opens  bool
	evicts bool
	join   *wire.Joining
}

func (h *Host) serveRooms() error {
	e, open, opening := h.engine, intent{}, intent{opens: true}
	return errors.Join(
		cluster.Serve(h.node.Node, wire.Join, func(ctx context.Context, c wire.RoomCall[wire.Joining]) (wire.RoomReply, error) {
			return h.serve(ctx, intent{room: c.Room, asker: c.Asker, opens: !c.Args.Resumes, join: &c.Args}, func(*wire.RoomReply) error { return h.join(c) })
		}),
		serve(h, wire.FindRoom, open, func(wire.RoomCall[wire.None], *wire.RoomReply) error { return nil }),
		serve(h, wire.Depart, open, h.depart),
		serve(h, wire.Evict, intent{evicts: true}, h.evict),

		serveCommand(h, wire.Order, (*engine.Member).Order),
		serveCommand(h, wire.Ready, (*engine.Member).Ready),
		serveCommand(h, wire.Say, func(m *engine.Member, line wire.Line) error { return m.Say(line.Channel, line.ID, line.Text) }),
		serveCommand(h, wire.Answer, func(m *engine.Member, a wire.Answering) error { return m.Answer(a.Question, a.Answer) }),

		serve(h, wire.AddPermanent, opening, func(c wire.RoomCall[room.Request], reply *wire.RoomReply) (err error) {
			reply.Options, err = e.AddPermanent(c.Args)
			return err
		}),
		serve(h, wire.RemovePermanent, opening, func(c wire.RoomCall[wire.None], _ *wire.RoomReply) error {
			return e.RemovePermanent(c.Room)
		}),
		serve(h, wire.Reserve, opening, func(c wire.RoomCall[wire.Reservation], _ *wire.RoomReply) error {
			return e.Reserve(c.Args.Room, c.Args.Players)
		}),
		serve(h, wire.StartRound, open, func(c wire.RoomCall[int64], _ *wire.RoomReply) error {
			e.StartRound(c.Room, c.Args)
			return nil
		}),
		serve(h, wire.Release, open, func(c wire.RoomCall[string], _ *wire.RoomReply) error {
			e.Release(c.Room, c.Args)
			return nil
		}))
}

func serve[A any](h *Host, endpoint wire.RoomEndpoint[A], kind intent, act func(wire.RoomCall[A], *wire.RoomReply) error) error {
	return cluster.Serve(h.node.Node, endpoint, func(ctx context.Context, c wire.RoomCall[A]) (wire.RoomReply, error) {
		in := kind
		in.room, in.asker = c.Room, c.Asker
		return h.serve(ctx, in, func(reply *wire.RoomReply) error { return act(c, reply) })
	})
}

func serveCommand[V any](h *Host, endpoint wire.RoomEndpoint[wire.Command[V]], do func(*engine.Member, V) error) error {
	return serve(h, endpoint, intent{}, func(c wire.RoomCall[wire.Command[V]], _ *wire.RoomReply) error {
		p := h.proxyIn(c.Room, c.From)
		if p == nil {
			return errGone
		}
		p.active.Store(true)
		return p.once(c.Args.ID, func() error { return do(p.member, c.Args.Value) })
	})
}

// serve takes the call's room if it may, and calls act once that is here and running.
func (h *Host) serve(ctx context.Context, in intent, act func(*wire.RoomReply) error) (wire.RoomReply, error) {
	defer h.listChanged()
	defer h.outbox.flush()
	ctx, cancel := context.WithTimeout(ctx, retry.AttemptTime)
	defer cancel()
	switch {
	case in.room != "" && !room.IsName(in.room):
		return wire.RoomReply{Gone: true}, nil
	case h.stopped.Load() || in.room == "" && h.leaving.Load():
		return wire.RoomReply{Declined: true}, nil
	}
	for name := in.room; ctx.Err() == nil; {
		if name != "" {
			switch reply, here := h.reach(ctx, name, in); {
			case here:
			case name == in.room || reply.Elsewhere == "":
				return reply, nil
			default: // the engine will think of another name
				h.mu.Lock()
				h.taken.add(name)
				h.mu.Unlock()
			}
		}
		var reply wire.RoomReply
		err := h.carryOut(ctx, in, func() error { return act(&reply) })
		wanted, needsLease := errors.AsType[notLeased](err)
		if !needsLease {
			return replyTo(reply, err)
		}
		name = string(wanted)
	}
	return wire.RoomReply{Again: true}, nil
}

// replyTo leaves an error that is no refusal as it is, so that the call fails.
func replyTo(reply wire.RoomReply, err error) (wire.RoomReply, error) {
	reply.Again, reply.Gone = errors.Is(err, errAgain), errors.Is(err, errGone)
	reply.Refusal, _ = errors.AsType[*refusal.Error](err)
	if reply.Again || reply.Gone || reply.Refusal != nil {
		return reply, nil
	}
	return reply, err
}

func (h *Host) carryOut(ctx context.Context, in intent, act func() error) error {
	if err := h.checkSeatNote(ctx, in); err != nil {
		return err
	}
	h.changing.RLock()
	defer h.changing.RUnlock()
	switch l := h.lease(in.room); {
	case in.room != "" && (l == nil || !l.Running()):
		return errAgain
	case !in.opens && (l == nil || !l.isOpen()):
		return errGone
	}
	return act()
}

// proxyIn returns a connection's proxy, if that is in the room.
func (h *Host) proxyIn(name string, at wire.Connection) *proxy {
	if p := h.proxy(at); p != nil && p.member.Place().Room == name {
		return p
	}
	return nil
}
