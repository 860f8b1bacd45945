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
)

// A follower is a connection that is kept up with one tournament.
type follower struct {
	cup *cup
	// plays is when its account entered or last played through it, or zero.
	plays time.Time
	// watching followers are taken from match to match. at is the present one, and
	// next is when they may be taken on.
	watching bool
	at       *table
	next     time.Time
	sent     *protocol.TournamentStatus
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
func (d *Director) Follow(ctx context.Context, p *accounts.Presence, name string, way Way) error {
	if name == "" {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.followers, p)
		return nil
	}
	return d.withCup(ctx, d.findFor, copyTopic, request{Name: name}, func(c *cup) error {
		f := d.follow(p, c)
		if way != AsBefore {
			f.watching, f.at, f.next = way == EveryMatch, nil, time.Time{}
		}
		d.answer(p, f)
		return nil
	})
}

func (d *Director) follow(p *accounts.Presence, c *cup) *follower {
	if f := d.followers[p]; f == nil || f.cup != c {
		d.followers[p] = &follower{cup: c}
	}
	return d.followers[p]
}

// answer sends the bracket, whether or not it has changed.
func (d *Director) answer(p *accounts.Presence, f *follower) {
	f.sent = nil
	d.tell(p, f)
}

func (d *Director) tell(p *accounts.Presence, f *follower) {
	c := f.cup
	if time.Since(c.shownAt) >= showTime {
		if now := d.describe(c, maxShown); !proto.Equal(now, c.shown) {
			c.shown = now
		}
		c.shownAt = time.Now()
	}
	id := p.Record().ID
	b := &protocol.TournamentStatus{Tournament: c.shown, Note: c.note(id), Orders: c.ordersFor(d.ActorOf(p)), Watching: f.watching}
	b.HasResults = c.Matches != nil && id != 0 && (id == c.Organiser.ID || c.Find(id) >= 0)
	if s := f.sent; s == nil || s.Tournament != b.Tournament || s.Note != b.Note || s.Watching != b.Watching || s.HasResults != b.HasResults || !slices.Equal(s.Orders, b.Orders) {
		f.sent = b
		p.Send(room.Event{Kind: room.Custom, Payload: b})
	}
}

// forgetFollowers drops the connections that have ended, and returns the cups that are still followed.
func (d *Director) forgetFollowers() map[*cup]bool {
	followed := map[*cup]bool{}
	for p, f := range d.followers {
		if slices.Contains(d.People.Connections(p.Record().ID), p) {
			followed[f.cup] = true
		} else {
			delete(d.followers, p)
		}
	}
	return followed
}

func (d *Director) tellFollowers() {
	for p, f := range d.followers {
		if _, inRoom := p.Room(); inRoom {
			f.next = time.Now().Add(interval)
			continue
		}
		if f.at != nil && f.cup.tables[f.at.match] == f.at {
			f.watching = false // they left a match that is still on
		}
		f.at = nil
		d.tell(p, f)
		if f.watching && !time.Now().Before(f.next) {
			f.watch(p)
		}
	}
}

// watch takes a spectator to the first match that is in play and has room for them.
func (f *follower) watch(p *accounts.Presence) {
	for _, match := range slices.Sorted(maps.Keys(f.cup.tables)) {
		if t := f.cup.tables[match]; t.inPlay() && !t.resting && p.Join(room.Request{Room: t.room, Watch: true}) == nil {
			p.Onlooker.Store(true)
			f.at = t
			return
		}
	}
}
