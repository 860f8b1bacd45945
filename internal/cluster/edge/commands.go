package edge

import (
	"context"

	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func (l *link) Order(order spec.Order) error { return command(l, wire.Order, order) }

func (l *link) Say(channel room.Channel, text string) error {
	return command(l, wire.Say, wire.Line{Channel: channel, Text: text})
}

func (l *link) Answer(id uint32, answer sim.Answer) error {
	return command(l, wire.Answer, wire.Answering{Question: id, Answer: answer})
}

func (l *link) Ready(ready bool) error { return command(l, wire.Ready, ready) }

// command waits out a takeover of the room, since its host carries a retry out only once.
func command[V any](l *link, endpoint wire.RoomEndpoint[wire.Command[V]], value V) error {
	ctx, cancel := context.WithTimeout(l.edge.node.Life, router.FindTime)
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
