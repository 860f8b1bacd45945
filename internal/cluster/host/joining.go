package host

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// checkSeatNote reads where an account last sat, before it is given a seat. So a node
// that is cut off, and does not know it yet, gives no seat that it could not confirm.
func (h *Host) checkSeatNote(ctx context.Context, in intent) error {
	j := in.join
	if j == nil || in.asker.Guest() {
		return nil
	}
	held, _ := h.engine.SeatOf(in.asker.ID)
	if j.Resumes && !j.Seated || !j.Resumes && (j.Request.Watch || held != "") {
		return nil
	}
	switch at, err := h.config.Seats.Room(ctx, in.asker.ID); {
	case err != nil && !j.Resumes && !h.node.Connected():
		return errCutOff
	case err != nil:
		return errAgain
	case j.Resumes && at != in.room:
		return errSeatedElsewhere
	}
	return nil
}

func (h *Host) join(c wire.RoomCall[wire.Joining]) error {
	p, err := h.proxyFor(c)
	if err != nil {
		return err
	}
	p.member.Silence(time.Unix(c.Args.SilentUntil, 0))
	return p.member.Join(c.Args.Request)
}

// proxyFor keeps the proxy that a connection has here, unless it has left since.
func (h *Host) proxyFor(c wire.RoomCall[wire.Joining]) (*proxy, error) {
	h.replacing.Lock()
	defer h.replacing.Unlock()
	p, j := h.proxy(c.From), c.Args
	held, holder := h.engine.SeatOf(c.Asker.ID)
	switch seats := !j.Request.Watch; {
	case p != nil && p.visit.Load() > j.Visit:
		return nil, router.ErrUnreachable // its sender has long given up
	case j.Resumes && j.Seated && holder != nil && holder != p:
		return nil, errSeatedElsewhere
	case j.Resumes && seats && !j.Seated && (held != "" || (*peers)(h).IsSeated(c.Asker.ID, c.Room)):
		return nil, errSeatedElsewhere
	case seats && !c.Asker.Guest() && !h.node.Connected() && (held == "" || held != c.Room):
		return nil, errCutOff
	case p == nil || p.person != c.Asker.ID || p.member.Place().Room == "" || j.Since == 0 || p.visit.Load() < j.Since:
		p = h.newProxy(c.From, c.Asker)
	}
	p.visit.Store(j.Visit)
	p.missed.Store(0)
	return p, nil
}

func (h *Host) depart(c wire.RoomCall[wire.Departure], _ *wire.RoomReply) error {
	h.replacing.Lock()
	defer h.replacing.Unlock()
	if p := h.proxyIn(c.Room, c.From); p != nil && p.visit.Load() <= c.Args.Visit {
		h.endProxy(p, c.Args)
	}
	return nil
}

func (h *Host) evict(c wire.RoomCall[wire.None], _ *wire.RoomReply) error {
	h.engine.Evict(c.Asker.ID, c.Room, h.proxy(c.From))
	return nil
}
