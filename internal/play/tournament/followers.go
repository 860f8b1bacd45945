package tournament

import (
	"context"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/protocol"
)

const (
	// showTime is the least time between two looks at a bracket that no order has changed.
	showTime = time.Second
	// interval is how long a spectator sees the bracket between two matches.
	interval = 4 * time.Second
	// pausePerRow spaces out the statuses that nobody has asked for, since each is encoded for its connection.
	pausePerRow = 15 * time.Millisecond
)

// A follower is a connection that is kept up with one tournament.
type follower struct {
	tournament *followed
	// playedAt is when its account entered or last played through it, or zero.
	playedAt time.Time
	// watching followers are taken from match to match, and at is the present one.
	watching bool
	at       *ActiveMatch
	inRoomAt time.Time
	sent     *protocol.TournamentStatus
	// deadline is that of its account's match, as it was last sent.
	deadline time.Time
	sentAt   time.Time
}

// A Way is how a connection follows a tournament.
type Way int

// The ways.
const (
	AsBefore Way = iota
	OnlyBracket
	// EveryMatch takes it from match to match as a spectator, until it leaves one.
	EveryMatch
)

// Follow sends a connection a [*protocol.TournamentStatus] in a custom event, now and after
// each change. No name ends that.
func (c *Client) Follow(ctx context.Context, p *accounts.Presence, name string, way Way) error {
	if name == "" {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.followers, p)
		return nil
	}
	copied, err := c.Lookup(ctx, name)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	f := c.follow(p, c.install(copied))
	if way != AsBefore {
		f.watching, f.at, f.inRoomAt = way == EveryMatch, nil, time.Time{}
	}
	c.answer(p, f)
	return nil
}

func (c *Client) follow(p *accounts.Presence, t *followed) *follower {
	if f := c.followers[p]; f == nil || f.tournament != t {
		c.followers[p] = &follower{tournament: t}
	}
	return c.followers[p]
}

// answer sends the bracket, whether or not it has changed.
func (c *Client) answer(p *accounts.Presence, f *follower) {
	f.sent = nil
	c.tell(p, f)
}

func (c *Client) tell(p *accounts.Presence, f *follower) {
	t := f.tournament
	if last := f.sent.GetTournament(); time.Since(f.sentAt) < time.Duration(len(last.GetEntrants())+len(last.GetMatches()))*pausePerRow {
		return
	}
	if time.Since(t.shownAt) >= showTime {
		if now := t.describe(c.people, maxShown); !proto.Equal(now, t.shown) {
			t.shown = now
		}
		t.shownAt = time.Now()
	}
	id := p.Record().ID
	b := &protocol.TournamentStatus{Tournament: t.shown, Note: t.note(id), Orders: t.ordersFor(c.ActorOf(p)), Watching: f.watching}
	b.HasResults = t.Matches != nil && id != 0 && (id == t.Organiser.ID || t.Find(id) >= 0)
	deadline := t.deadlineOf(id)
	s := f.sent
	if s != nil && s.Tournament == b.Tournament && s.Note == b.Note && s.Watching == b.Watching && s.HasResults == b.HasResults &&
		slices.Equal(s.Orders, b.Orders) && deadline.Equal(f.deadline) {
		return
	}
	if !deadline.IsZero() {
		b.ForfeitIn = uint32(max(time.Until(deadline).Round(time.Second), time.Second) / time.Second)
	}
	f.sent, f.sentAt, f.deadline = b, time.Now(), deadline
	p.Send(room.Event{Kind: room.Custom, Payload: b})
}

// neededInRoom reports whether a follower in one of the tournament's rooms has use for its status:
// an organiser, who may have to step in, or a player who waits for a rival.
func (c *Client) neededInRoom(p *accounts.Presence, f *follower) bool {
	t, who := f.tournament, c.ActorOf(p)
	active := t.activeMatchOf(who.ID)
	return t.organisedBy(who) || !f.deadline.IsZero() || active != nil && (active.Held || !active.Deadline.IsZero())
}

func (c *Client) tellFollowers() {
	for p, f := range c.followers {
		if info, inRoom := p.Room(); inRoom {
			f.inRoomAt = time.Now()
			if info.Tournament == f.tournament.Name && c.neededInRoom(p, f) {
				c.tell(p, f)
			}
			continue
		}
		switch {
		case f.at == nil || f.tournament.still(f.at) == nil:
			f.at = nil
		case time.Since(f.inRoomAt) >= c.lag:
			f.watching, f.at = false, nil // they left a match that is still on
		}
		c.tell(p, f)
		if f.watching && time.Since(f.inRoomAt) >= interval {
			f.watch(p)
		}
	}
}

// watch takes a spectator to the first match that is in play and has room for them.
func (f *follower) watch(p *accounts.Presence) {
	for _, match := range slices.Sorted(maps.Keys(f.tournament.Active)) {
		active := f.tournament.Active[match]
		if active.inPlay() && !active.ShowsResults && p.Join(room.Request{Room: active.Room, Watch: true}) == nil {
			p.Onlooker.Store(true)
			f.at, f.inRoomAt = active, time.Now()
			return
		}
	}
}
