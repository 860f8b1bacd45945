package host

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/replica"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// slowSeat is how long a former seat waits for the note of where it is, before the listings are asked.
const slowSeat = 500 * time.Millisecond

var (
	errUnseated    = errors.New("the player has left the seat")
	errUnconfirmed = refusal.New("unavailable", "You could not be seated, because a part of the server is out of reach. Try again in a moment.")
)

// peers is a host as its engine's [engine.Peers].
type peers Host

func (p *peers) IsOpen(name string) bool {
	p.mu.Lock()
	taken := p.taken.has(name)
	p.mu.Unlock()
	return taken || p.node.Listings.Has(name)
}

func (p *peers) IsSeated(id int64, except string) bool {
	l, seated := p.node.Listings.SeatOf(id)
	return seated && l.Live && l.Host != p.node.Self.ID && l.Info.Name != except
}

// ChangesClosed is true while other nodes may take a room to be open here still, and so leave it to this one.
func (p *peers) ChangesClosed(name string) bool {
	p.mu.Lock()
	lately := p.closed.has(name)
	p.mu.Unlock()
	if !lately {
		return false
	}
	at := p.node.Listings.Host(name)
	return at == "" || at == p.node.Self.ID
}

func (p *peers) Token(client room.Client) string    { return client.(*proxy).token().String() }
func (p *peers) Location(client room.Client) string { return client.(*proxy).Edge }
func (p *peers) IsLive(node string) bool            { return p.node.IsLive(node) }

// ConfirmSeat keeps an account's new seat out of the round until any other room in the cluster has let them go.
func (p *peers) ConfirmSeat(seat engine.NewSeat) bool {
	go (*Host)(p).confirmSeat(seat)
	return true
}

func (h *Host) confirmSeat(seat engine.NewSeat) {
	n, id := h.node, seat.Person.ID
	ctx, cancel := context.WithTimeout(n.Life, router.FindTime)
	defer cancel()
	// While NATS elects a leader for the notes, rooms may go on, and the former seat with them.
	defer time.AfterFunc(slowSeat, func() {
		for _, former := range n.Listings.RoomsOf(id) {
			if former.Live {
				_ = h.vacate(ctx, seat, former.Info.Name) // only the note confirms the seat
			}
		}
	}).Stop()
	err := retry.Do(ctx, func(ctx context.Context) error {
		err := h.config.Seats.Take(ctx, id, seat.Room, func(former string) error { return h.vacate(ctx, seat, former) })
		if errors.Is(err, errUnseated) {
			return nil
		}
		return err
	})
	if err != nil {
		err = errUnconfirmed
	}
	seat.Settle(err)
}

// vacate frees the seat that an account had in a former room, if it still has the new one.
func (h *Host) vacate(ctx context.Context, seat engine.NewSeat, former string) error {
	if !seat.Held() {
		return errUnseated
	}
	if former == "" || former == seat.Room {
		return nil
	}
	call := wire.RoomCall[wire.None]{Room: former, From: connectionOf(seat.Client), Asker: seat.Person}
	_, err := router.Call(ctx, h.node, h.node.Self.ID, wire.Evict, func() wire.RoomCall[wire.None] { return call })
	return err
}

// checkSeat is for a room whose log may have missed that an account went elsewhere.
func (h *Host) checkSeat(id int64, name string) {
	ctx, cancel := context.WithTimeout(h.node.Life, router.FindTime)
	defer cancel()
	var at string
	err := retry.Do(ctx, func(ctx context.Context) (err error) {
		at, err = h.config.Seats.Room(ctx, id)
		return err
	})
	if err == nil && at != "" && at != name {
		h.engine.Evict(id, name, nil)
	}
}

// recentNames remembers each name for as long as a listing may be out of date.
type recentNames map[string]time.Time

func (names recentNames) add(name string) {
	maps.DeleteFunc(names, func(name string, _ time.Time) bool { return !names.has(name) })
	names[name] = time.Now()
}

func (names recentNames) has(name string) bool { return time.Since(names[name]) <= replica.LiveFor }
