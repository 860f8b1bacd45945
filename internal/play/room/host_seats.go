package room

import (
	"context"
	"errors"
	"time"
)

// slowSeat is how long a former seat waits for the note of where it is, before the listings are asked.
const slowSeat = 500 * time.Millisecond

var errUnseated = errors.New("the player has left the seat")

// needsNote reports whether a call must first read where its account last sat. So a
// node that is cut off, and does not know it yet, gives no seat that it could not confirm.
func (h *host) needsNote(c call) bool {
	switch {
	case c.Join == nil || c.Asker.Guest():
		return false
	case c.Join.Resumes:
		return c.Join.Seated
	}
	h.hub.mu.Lock()
	defer h.hub.mu.Unlock()
	who := h.hub.people[c.Asker.ID]
	return !c.Join.Request.Watch && (who == nil || who.player == nil)
}

// confirmSeat keeps an account's new seat out of the round until any other room in
// the cluster has let them go. It needs the hub's lock and the room's.
func (h *host) confirmSeat(p *player) {
	p.unconfirmed = true
	n, name := h.node, p.room.Name
	asker, from := p.person(), connection{}
	if p.member != nil {
		from = p.member.proxy.connection
	}
	vacate := func(ctx context.Context, former string) (err error) {
		h.hub.mu.Lock()
		seated := p.player == p
		h.hub.mu.Unlock()
		if !seated {
			return errUnseated
		}
		if former != "" && former != name {
			_, err = n.callRoom(ctx, n.Self.ID, func() call { return call{Room: former, From: from, Asker: asker, Evict: true} })
		}
		return err
	}
	go func() {
		ctx, cancel := context.WithTimeout(n.life, findTime)
		defer cancel()
		// While NATS elects a leader for the notes, rooms may go on, and the former seat with them.
		defer time.AfterFunc(slowSeat, func() {
			for _, former := range n.listings.roomsOf(asker.ID) {
				_ = vacate(ctx, former) // only the note confirms the seat
			}
		}).Stop()
		err := persist(ctx, func(ctx context.Context) error {
			err := n.seats.Take(ctx, asker.ID, name, func(former string) error { return vacate(ctx, former) })
			if errors.Is(err, errUnseated) {
				return nil
			}
			return err
		})
		h.settleSeat(p, err == nil)
	}()
}

func (h *host) settleSeat(p *player, confirmed bool) {
	h.hub.mu.Lock()
	defer h.hub.mu.Unlock()
	r := p.room
	switch {
	case p.player != p:
	case confirmed:
		r.mu.Lock()
		p.unconfirmed = false
		r.mu.Unlock()
	case p.member != nil:
		p.member.toLobby("fault", "You could not be seated, because a part of the server is out of reach. Try again in a moment.")
	default:
		r.release(p)
		r.settle()
	}
}

// checkSeat is for a room whose log may have missed that an account went elsewhere.
func (h *host) checkSeat(id int64, room string) {
	ctx, cancel := context.WithTimeout(h.node.life, findTime)
	defer cancel()
	var at string
	err := persist(ctx, func(ctx context.Context) (err error) {
		at, err = h.node.seats.Room(ctx, id)
		return err
	})
	if err == nil && at != "" && at != room {
		h.evict(id, room, connection{})
	}
}

// evict frees an account's seat in a room, since it has taken another through a connection.
func (h *host) evict(id int64, room string, through connection) {
	h.hub.mu.Lock()
	defer h.hub.mu.Unlock()
	who := h.hub.people[id]
	if who == nil || who.player == nil || who.player.room.Name != room {
		return
	}
	p := who.player
	if p.member != nil && p.member.proxy.connection == through {
		p.member.mute()
	}
	p.displace()
	p.room.release(p)
	p.room.settle()
}

// playsElsewhere reports whether a person has a seat on another node. It is false for nil.
func (h *host) playsElsewhere(id int64, room string) bool {
	if h == nil {
		return false
	}
	l, _, seated := h.node.listings.seatOf(id)
	return seated && l.fresh() && l.host != h.node.Self.ID && l.Info.Name != room
}

func isUnconfirmed(p *player) bool { return p.unconfirmed }
