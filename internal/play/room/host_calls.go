package room

import (
	"context"
	"errors"
	"time"
)

// unclaimed is the name of a room that cannot open until this node holds its log.
type unclaimed string

func (name unclaimed) Error() string { return "this node does not hold the room " + string(name) }

var errSeatedElsewhere = refuse("replaced", "You have taken a seat from another window or device.")

func (h *host) serve(ctx context.Context, c call) (reply, error) {
	defer h.announce(false)
	defer h.outbox.flush()
	ctx, cancel := context.WithTimeout(ctx, attemptTime)
	defer cancel()
	switch {
	case c.Room != "" && !roomName.MatchString(c.Room) && !matchName.MatchString(c.Room):
		return reply{Gone: true}, nil
	case h.stopped.Load() || c.Room == "" && h.leaving.Load():
		return reply{Declined: true}, nil
	}
	for name := c.Room; ctx.Err() == nil; {
		if name != "" {
			switch answer, here := h.reach(ctx, name, c); {
			case here:
			case name == c.Room || answer.Elsewhere == "":
				return answer, nil
			default: // the hub will think of another name
				h.taken.Store(name, time.Now())
			}
		}
		answer, err := h.act(ctx, c)
		wanted, needed := errors.AsType[unclaimed](err)
		name = string(wanted)
		if !needed {
			answer.Refusal, _ = errors.AsType[*Error](err)
			return answer, nil
		}
	}
	return reply{Again: true}, nil
}

func (h *host) isTaken(name string) bool {
	since, taken := h.taken.Load(name)
	if taken && time.Since(since.(time.Time)) > listedFor {
		h.taken.Delete(name)
	}
	return taken
}

// act carries out a call, if its room is here and running.
func (h *host) act(ctx context.Context, c call) (answer reply, err error) {
	if h.needsNote(c) {
		switch at, err := h.node.seats.Room(ctx, c.Asker.ID); {
		case err != nil && !c.Join.Resumes && !h.node.Connected():
			return reply{}, errCutOff
		case err != nil:
			return reply{Again: true}, nil
		case c.Join.Resumes && at != c.Room:
			return reply{}, errSeatedElsewhere
		}
	}
	h.changing.RLock()
	defer h.changing.RUnlock()
	t, hub := h.tenure(c.Room), h.hub
	switch {
	case c.Room != "" && (t == nil || t.frozen.Load() || !t.mayRun()):
		answer.Again = true
	case !c.needsName() && !t.isOpen():
		answer.Gone = true
	case c.Join != nil:
		err = h.join(c)
	case c.Depart != nil:
		h.depart(c)
	case c.Evict:
		h.evict(c.Asker.ID, c.Room, c.From)
	case c.Stand != nil:
		answer.Options, err = hub.Stand(*c.Stand)
	case c.Unstand:
		err = hub.Unstand(c.Room)
	case c.Reserve != nil:
		err = hub.Reserve(c.Reserve.Room, c.Reserve.Players)
	case c.Start != nil:
		hub.StartRound(c.Room, *c.Start)
	case c.Release != nil:
		hub.Release(c.Room, *c.Release)
	case c.From != connection{}:
		return h.command(c)
	}
	return answer, err
}

func (h *host) command(c call) (_ reply, err error) {
	switch m := h.memberIn(c); {
	case m == nil:
		return reply{Gone: true}, nil
	case c.Order != nil:
		err = m.Order(*c.Order)
	case c.Say != nil:
		err = m.Say(c.Say.Channel, c.Say.Text)
	case c.Answer != nil:
		err = m.Answer(c.Answer.ID, c.Answer.Answer)
	case c.Ready != nil:
		m.Ready(*c.Ready)
	}
	return reply{}, err
}

// memberIn returns the caller's member, if that is in the call's room.
func (h *host) memberIn(c call) *Member {
	if m := h.member(c.From); m != nil {
		if r, _ := m.place(); r != nil && r.tenure.name == c.Room {
			return m
		}
	}
	return nil
}

func (h *host) join(c call) error {
	m, err := h.memberFor(c)
	if err != nil {
		return err
	}
	m.silenceUntil(c.Join.SilentUntil)
	return m.Join(c.Join.Request)
}

// memberFor keeps the member that a connection has here, unless it has left since.
func (h *host) memberFor(c call) (*Member, error) {
	h.hub.mu.Lock()
	defer h.hub.mu.Unlock()
	m, j := h.member(c.From), c.Join
	var held *player
	if who := h.hub.people[c.Asker.ID]; who != nil {
		held = who.player
	}
	switch seats := !j.Request.Watch; {
	case m != nil && m.proxy.visit.Load() > j.Visit:
		return nil, errUnreachable // its sender has long given up
	case j.Resumes && j.Seated && held != nil && held.member != nil && held.member != m:
		return nil, errSeatedElsewhere
	case j.Resumes && seats && !j.Seated && (held != nil || h.playsElsewhere(c.Asker.ID, c.Room)):
		return nil, errSeatedElsewhere
	case seats && !c.Asker.Guest() && !h.node.Connected() && (held == nil || held.room.Name != c.Room):
		return nil, errCutOff
	case m == nil || m.who.id != c.Asker.ID || m.room == nil || j.Since == 0 || m.proxy.visit.Load() < j.Since:
		m = h.enter(c.From, c.Asker)
	}
	m.proxy.visit.Store(j.Visit)
	m.proxy.missed.Store(0)
	return m, nil
}

func (h *host) depart(c call) {
	h.hub.mu.Lock()
	defer h.hub.mu.Unlock()
	m := h.memberIn(c)
	if m == nil || m.proxy.visit.Load() > c.Depart.Visit {
		return
	}
	m.mute()
	if c.Depart.Dropped {
		m.keepPlace(c.Depart.EdgeStops)
	}
	m.dismiss("", "")
}
