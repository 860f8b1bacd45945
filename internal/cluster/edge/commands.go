package edge

import (
	"context"

	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/tracing"
	"github.com/hovershell/hovershell/sim"
)

// commands are a link's, for one request. They last as long as the node, whatever becomes of the request.
type commands struct {
	link *link
	ctx  context.Context
}

func (l *link) Commands(request context.Context) room.Commands {
	return commands{l, tracing.Carry(l.edge.node.Life, request)}
}

func (c commands) Order(order spec.Order) error { return command(c, wire.Order, order) }

func (c commands) Say(channel room.Channel, id, text string) error {
	return command(c, wire.Say, wire.Line{Channel: channel, ID: id, Text: text})
}

func (c commands) Answer(id uint32, answer sim.Answer) error {
	return command(c, wire.Answer, wire.Answering{Question: id, Answer: answer})
}

func (c commands) Ready(ready bool) error { return command(c, wire.Ready, ready) }

// command waits out a takeover of the room, since its host carries a retry out only once.
func command[V any](c commands, endpoint wire.RoomEndpoint[wire.Command[V]], value V) error {
	l := c.link
	ctx, cancel := context.WithTimeout(c.ctx, router.FindTime)
	defer cancel()
	l.commanding.Lock()
	defer l.commanding.Unlock()
	l.mu.Lock()
	v := l.mirror
	l.mu.Unlock()
	if v == nil {
		return room.ErrNotInRoom
	}
	l.lastCommand++
	call := wire.RoomCall[wire.Command[V]]{Room: v.name, From: l.connection(), Args: wire.Command[V]{ID: l.lastCommand, Value: value}}
	answer, err := router.Call(ctx, l.edge.node, v.hostID(), endpoint, func() wire.RoomCall[wire.Command[V]] { return call })
	if answer.Gone {
		return router.ErrUnreachable
	}
	return err
}
