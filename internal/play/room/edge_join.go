package room

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/sim"
)

// join finds the host for a request, which decides as a server of one process would.
func (e *edge) join(m *Member, request Request, game *sim.Game, resumes bool) error {
	r := m.remote
	r.joining.Lock()
	defer r.joining.Unlock()
	e.hub.mu.Lock()
	closed := m.closed
	m.who.hasOwned = m.who.hasOwned || request.Room != "" // only its host knows
	e.hub.mu.Unlock()
	switch {
	case closed:
		return errClosed
	case e.hub.draining.Load() && !resumes:
		return errShuttingDown
	}

	ctx, cancel := context.WithTimeout(e.node.life, findTime)
	defer cancel()
	name, host := e.route(m.Person(), request, game)
	var visit uint64
	answer, err := e.node.callRoom(ctx, host, func() call {
		m.mu.Lock()
		defer m.mu.Unlock()
		r.asked++
		visit = r.asked
		j := &joining{Request: request, Visit: visit, Resumes: resumes, SilentUntil: m.who.silentUntil.Load()}
		if r.mirror != nil {
			j.Since, j.Seated = r.visit, r.seat != sim.Nobody
		}
		return call{Room: name, From: e.connectionOf(m), Asker: m.who.person(), Join: j}
	})
	if err != nil {
		return err
	} else if answer.Gone {
		return errRoomLost
	}
	for {
		m.mu.Lock()
		arrived := r.visit >= visit || m.closed
		if arrived && !resumes {
			r.request = request
		}
		m.mu.Unlock()
		if arrived {
			return nil
		}
		select {
		case <-r.entered:
		case <-ctx.Done():
			return errUnreachable
		}
	}
}

// route returns the room that a request is sure to lead to, and the host to ask
// first. Either may be empty.
func (e *edge) route(person Person, request Request, game *sim.Game) (room, host string) {
	n := e.node
	if request.Room != "" {
		return request.Room, n.listedHost(request.Room)
	}
	held, _, seated := n.listings.seatOf(person.ID)
	if s := held.Vacancy.Room; seated && !request.Watch && s.Game == game.Name && s.Satisfies(request.Options) {
		return s.Name, n.listedHost(s.Name)
	}
	// A room of their own nearby is better for a player than company far away.
	hosts := n.hosts(nil)
	near := func(p cluster.Peer) bool { return p.Region == n.Self.Region }
	choices := [][]cluster.Peer{slices.DeleteFunc(slices.Clone(hosts), func(p cluster.Peer) bool { return !near(p) })}
	if request.Watch || len(choices[0]) == 0 {
		choices = append(choices, hosts)
	}
	open := n.listings.open()
	for _, hosts := range choices {
		best := bestVacancy(func(yield func(vacancy) bool) {
			for _, l := range open {
				if slices.ContainsFunc(hosts, func(p cluster.Peer) bool { return p.ID == l.host }) && !yield(l.Vacancy) {
					return
				}
			}
		}, request, request.Options.Complete(game), person.Bot && !request.Watch)
		if best != "" {
			return "", n.listedHost(best)
		}
	}
	return "", ""
}

// held is [Member.Held].
func (e *edge) held(m *Member) (room Info, dropped, ok bool) {
	l, who, ok := e.node.listings.seatOf(m.Person().ID)
	if !ok || who.At == e.connectionOf(m) {
		return Info{}, false, false
	}
	return e.hub.receiveInfo(l.Info), who.At == connection{} || !l.fresh(), true
}

// depart tells a room that a member has gone, and does not wait for it. A room that
// never hears misses them at its roll call.
func (e *edge) depart(room, host string, who connection, how departure) {
	e.departing.Add(1)
	go func() {
		defer e.departing.Add(-1)
		ctx, cancel := context.WithTimeout(e.node.life, findTime)
		defer cancel()
		_, _ = e.node.callRoom(ctx, host, func() call { return call{Room: room, From: who, Depart: &how} })
	}()
}

// command makes a call for a member to their room. It reports false in the lobby.
func (e *edge) command(m *Member, c call) (inRoom bool, err error) {
	m.mu.Lock()
	v := m.remote.mirror
	m.mu.Unlock()
	if v == nil {
		return false, nil
	}
	c.Room, c.From = v.name, e.connectionOf(m)
	ctx, cancel := context.WithTimeout(e.node.life, commandTime)
	defer cancel()
	answer, err := e.node.callRoom(ctx, v.hostID(), func() call { return c })
	if answer.Gone {
		return true, errUnreachable
	}
	return true, err
}

// rooms is [Hub.Rooms] for those that are open.
func (e *edge) rooms() (rooms []Info) {
	for _, l := range e.node.listings.open() {
		rooms = append(rooms, e.hub.receiveInfo(l.Info))
	}
	return rooms
}

// seated is [Hub.Seated].
func (e *edge) seated(room string) (players []int64) {
	if l := e.node.listings.get(room); l.fresh() && l.Info.Tournament != "" {
		for _, s := range l.Sitters {
			if s.At != (connection{}) {
				players = append(players, s.ID)
			}
		}
	}
	return players
}
