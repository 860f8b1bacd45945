package edge

import (
	"context"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

var errRoomLost = refusal.New("unavailable", "The room was lost with the part of the server that ran it. Your kills and deaths are kept.")

func (c commands) Join(request room.Request) error {
	game, err := c.link.edge.GameFor(request)
	if err != nil {
		return err
	}
	request.Room = strings.ToLower(request.Room)
	return c.link.join(c.ctx, request, game, false)
}

// join finds the host for a request, which decides as a server of one process would.
func (l *link) join(ctx context.Context, request room.Request, game *sim.Game, resumes bool) error {
	e := l.edge
	l.joining.Lock()
	defer l.joining.Unlock()
	l.mu.Lock()
	closed := l.closed
	l.mu.Unlock()
	switch {
	case closed:
		return room.ErrClosed
	case e.draining.Load() && !resumes:
		return room.ErrShuttingDown
	}

	ctx, cancel := context.WithTimeout(ctx, router.FindTime)
	defer cancel()
	name, host := e.route(l.who(), request, game)
	var visit uint64
	answer, err := router.Call(ctx, e.node, host, wire.Join, func() wire.RoomCall[wire.Joining] {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.asked++
		visit = l.asked
		joining := wire.Joining{Request: request, Visit: visit, Resumes: resumes, SilentUntil: l.silentUntil}
		if l.mirror != nil {
			joining.Since, joining.Seated = l.visit, l.seat != sim.Nobody
		}
		return wire.RoomCall[wire.Joining]{Room: name, From: l.connection(), Asker: l.person, Args: joining}
	})
	if err != nil {
		return err
	} else if answer.Gone {
		return errRoomLost
	}
	for {
		l.mu.Lock()
		arrived := l.visit >= visit || l.closed
		if arrived && !resumes {
			l.request = request
		}
		l.mu.Unlock()
		if arrived {
			return nil
		}
		select {
		case <-l.entered:
		case <-ctx.Done():
			return router.ErrUnreachable
		}
	}
}

// route returns the room that a request is sure to lead to, and the host to ask
// first. Either may be empty.
func (e *Edge) route(person room.Person, request room.Request, game *sim.Game) (name, host string) {
	n := e.node
	if request.Room != "" {
		return request.Room, n.Listings.Host(request.Room)
	}
	held, seated := n.Listings.SeatOf(person.ID)
	if options := held.Info.Options; seated && !request.Watch && options.Game == game.Name && request.StaysIn(options, options.ModeOf(game)) {
		return held.Info.Name, n.Listings.Host(held.Info.Name)
	}

	// A room of their own nearby is better for a player than company far away.
	hosts := n.Hosts()
	near := func(p cluster.Peer) bool { return p.Region == n.Self.Region }
	choices := [][]cluster.Peer{slices.DeleteFunc(slices.Clone(hosts), func(p cluster.Peer) bool { return !near(p) })}
	if request.Watch || len(choices[0]) == 0 {
		choices = append(choices, hosts)
	}
	open := n.Listings.Open()
	for _, hosts := range choices {
		best := room.BestVacancy(func(yield func(room.Vacancy) bool) {
			for _, l := range open {
				if slices.ContainsFunc(hosts, func(p cluster.Peer) bool { return p.ID == l.Host }) && !yield(l.Vacancy) {
					return
				}
			}
		}, request, request.Options.Complete(game), person.Bot && !request.Watch)
		if best != "" {
			return "", n.Listings.Host(best)
		}
	}
	return "", ""
}

// resume asks again for a place that the room has lost sight of.
func (l *link) resume(v *mirror) error {
	l.mu.Lock()
	request := room.Request{Room: v.name, IfNew: true, Watch: l.seat == sim.Nobody && !l.queued, Queue: true, Side: l.request.Side, Origin: l.request.Origin}
	game, here := l.info.Game, l.mirror == v && l.missed > 0
	l.mu.Unlock()
	if !here {
		return nil
	}
	request.Options.Game = game.Name
	return l.join(l.edge.node.Life, request, game, true)
}
