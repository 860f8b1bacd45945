package tournament

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Enter puts a connection's account in a tournament, unless it is in already. The
// connection follows it from then on, and takes the seat if a match is on.
func (c *Client) Enter(ctx context.Context, p *accounts.Presence, name string) error {
	who := c.ActorOf(p)
	copied, err := c.AddEntrant(ctx, who, name)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.install(copied)
	for _, other := range c.people.Connections(who.ID) {
		if f := c.followers[other]; f != nil && f.tournament == t {
			f.playedAt = time.Time{}
		}
	}
	f := c.follow(p, t)
	f.playedAt = time.Now()
	c.answer(p, f)
	if t.isOpenRoom() {
		return seatInOpenRoom(t, p)
	}
	if active := t.activeMatchOf(who.ID); active != nil && active.Open {
		return c.seat(t, active, p)
	}
	return nil
}

// A Rank says how likely a player is to be at a connection. Its zero value is for none.
type Rank struct {
	Interest int       `json:"interest"`
	Since    time.Time `json:"since"`
	// Called is set if it has been brought to this round before.
	Called bool `json:"called"`
}

// Compare is positive if r is the likelier.
func (r Rank) Compare(other Rank) int {
	return cmp.Or(r.Interest-other.Interest, r.Since.Compare(other.Since))
}

// Rank returns that of the connection that [Client.Seat] would choose.
func (c *Client) Rank(call MatchCall) Rank {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p := c.likeliest(call); p != nil {
		return c.rankOf(p, call)
	}
	return Rank{}
}

func (c *Client) likeliest(call MatchCall) *accounts.Presence {
	connections := c.people.Connections(call.Account)
	if len(connections) == 0 {
		return nil
	}
	return slices.MaxFunc(connections, func(a, b *accounts.Presence) int { return c.rankOf(a, call).Compare(c.rankOf(b, call)) })
}

func (c *Client) rankOf(p *accounts.Presence, call MatchCall) Rank {
	rank := Rank{Interest: 3, Since: p.Began, Called: c.called[p] == call}
	switch f := c.followers[p]; {
	case p.Seated() && p.InRatedRound():
		rank.Interest = 5
	case f == nil || f.tournament.ID != call.Tournament:
		rank.Interest = 1
	case !f.playedAt.IsZero():
		rank.Interest, rank.Since = 4, f.playedAt
	case f.watching:
		rank.Interest = 2 // it may be the projector
	}
	return rank
}

// Seat brings an account's likeliest connection to its match. A call that is out of date, or that
// the connection has had, does nothing. One to someone in a rated round is refused.
func (c *Client) Seat(copied Live, call MatchCall) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	t, p := c.install(copied), c.likeliest(call)
	if p != nil && call.Match == openRoomMatch {
		return seatInOpenRoom(t, p)
	}
	active := t.Active[call.Match]
	if p == nil || c.called[p] == call || active == nil || t.callTo(active, call.Account) != call {
		return nil
	}
	if !p.InRatedRound() {
		return c.seat(t, active, p)
	}
	if c.excused[p] != call {
		c.excused[p] = call
		notify(p, "Your match in "+t.Name+" is due. It waits until this round ends.")
	}
	return refusal.New(busyCode, "They are playing a rated round.")
}

// busyCode refuses a call to someone who would forfeit a round by answering it.
const busyCode = "busy"

// seat takes a connection to its match, from wherever it is.
func (c *Client) seat(t *followed, active *ActiveMatch, p *accounts.Presence) error {
	if err := p.Join(room.Request{Room: active.Room, Options: spec.Options{Game: t.Game}}); err != nil {
		return err
	}
	id := p.Record().ID
	p.Onlooker.Store(false)
	c.called[p] = t.callTo(active, id)
	f := c.follow(p, t)
	f.playedAt, f.at = time.Now(), nil
	notify(p, t.callNotice(active, id))
	return nil
}
