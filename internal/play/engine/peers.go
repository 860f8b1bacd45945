package engine

import "github.com/hovershell/hovershell/internal/play/room"

// Peers answer for the other engines of a server. They are called under the engine's
// locks, and must not block or call it.
type Peers interface {
	// IsOpen reports whether a peer has a room of that name.
	IsOpen(name string) bool
	// IsSeated reports whether a person has a seat at a peer, in any room but the one named.
	IsSeated(id int64, except string) bool
	// ConfirmSeat is told of an account's new seat. If it reports true, the seat stays
	// out of the round until [NewSeat.Settle].
	ConfirmSeat(NewSeat) (pending bool)
	// ChangesClosed reports whether it is for this engine to apply a [room.HubEvent] to a named room that is closed.
	ChangesClosed(name string) bool
	// Token returns what a peer needs to find a client again, after [Engine.Restore].
	Token(room.Client) string
	// Location names the process that has a client's connection, and IsLive reports whether that still runs.
	Location(room.Client) string
	IsLive(location string) bool
}

type noPeers struct{}

func (noPeers) IsOpen(string) bool          { return false }
func (noPeers) IsSeated(int64, string) bool { return false }
func (noPeers) ConfirmSeat(NewSeat) bool    { return false }
func (noPeers) ChangesClosed(string) bool   { return true }
func (noPeers) Token(room.Client) string    { return "" }
func (noPeers) Location(room.Client) string { return "" }
func (noPeers) IsLive(string) bool          { return true }

// A NewSeat is one that an account has just taken.
type NewSeat struct {
	Room   string
	Person room.Person
	// Client is nil if they are away.
	Client room.Client

	player *player
}

func (p *player) confirm() {
	seat := NewSeat{Room: p.room.Name, Person: p.person(), Client: p.client(), player: p}
	p.unconfirmed = p.id > 0 && p.room.engine.config.Peers.ConfirmSeat(seat)
}

func isUnconfirmed(p *player) bool { return p.unconfirmed }

// Held reports whether the account still has the seat.
func (s NewSeat) Held() bool {
	p := s.player
	p.room.engine.mu.Lock()
	defer p.room.engine.mu.Unlock()
	return p.player == p
}

// Settle lets the seat into the round or, given a refusal, frees it.
func (s NewSeat) Settle(refused error) {
	p, r := s.player, s.player.room
	r.engine.mu.Lock()
	defer r.engine.mu.Unlock()
	switch {
	case p.player != p:
	case refused == nil:
		r.mu.Lock()
		p.unconfirmed = false
		r.mu.Unlock()
	case p.member != nil:
		p.member.toLobby("fault", refused.Error())
	default:
		r.release(p)
		r.settle()
	}
}

// SeatOf returns the room where a person has a seat, or nothing. The client is nil while they are away.
func (e *Engine) SeatOf(id int64) (name string, client room.Client) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if who := e.people[id]; who != nil && who.player != nil {
		return who.player.room.Name, who.player.client()
	}
	return "", nil
}

// Evict frees an account's seat in a room, since it has taken another at a peer. The
// client that holds the seat is told, unless it is the one that took the other.
func (e *Engine) Evict(id int64, name string, mover room.Client) {
	e.mu.Lock()
	defer e.mu.Unlock()
	who := e.people[id]
	if who == nil || who.player == nil || who.player.room.Name != name {
		return
	}
	p := who.player
	if p.member != nil && p.member.client == mover {
		p.member.detachClient()
	}
	p.displace()
	p.room.release(p)
	p.room.settle()
}

// A Listing is what peers know of an open room.
type Listing struct {
	room.Vacancy
	// Players are the people with seats.
	Players []ListedPlayer
}

// A ListedPlayer has no Client while they are away.
type ListedPlayer struct {
	ID     int64
	Client room.Client
}

// Listing reports false once the room has closed.
func (r *Room) Listing() (listing Listing, open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	listing.Vacancy = r.vacancy()
	for p := range r.everyone {
		if isPerson(p) {
			listing.Players = append(listing.Players, ListedPlayer{p.id, p.client()})
		}
	}
	return listing, !r.closed
}
