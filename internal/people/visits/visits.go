// Package visits counts people's visits for the host's stats: by which client they came, whether they were
// new, and whether they found anyone. It passes on no name or address.
package visits

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

const (
	// checkEvery is how often open visits are looked at, besides whenever one begins or ends.
	checkEvery = 2 * time.Second
	// resumeWithin is how long a visit waits for its visitor to connect again, as a page does by itself.
	resumeWithin = 30 * time.Minute
	// maxEnded bounds the visits that wait. Past it, a visit ends with its connection.
	maxEnded = 10_000
)

// A Counter counts the visits to one process.
type Counter struct {
	people *accounts.Directory
	store  repository.QueuedWrites

	mu sync.Mutex
	// open has the visit of each connection, and ended those that may yet be resumed.
	open     map[*accounts.Presence]*visit
	ended    map[visitor]*visit
	checking bool
}

// A visit has what has been counted of it.
type visit struct {
	began, ended time.Time
	client       string
	// player is the account that was last counted, and hour is when.
	player               int64
	hour                 time.Time
	guest, notAlone, met bool
}

// A visitor is an account, or else an address, since each connection of a guest has an ID of its own.
type visitor struct {
	account int64
	addr    netip.Addr
}

func visitorOf(person room.Person, addr netip.Addr) visitor {
	if person.Guest() {
		return visitor{addr: addr}
	}
	return visitor{account: person.ID}
}

// NewCounter returns a counter with no visits.
func NewCounter(people *accounts.Directory, db repository.QueuedWrites) *Counter {
	return &Counter{people: people, store: db, open: map[*accounts.Presence]*visit{}, ended: map[visitor]*visit{}}
}

// Begin counts a connection, unless it is a bot's or belongs to a visit that is counted already.
func (c *Counter) Begin(p *accounts.Presence, returning bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[p] != nil || p.Person().Bot {
		return
	}
	v := c.resume(p)
	if v == nil {
		v = &visit{began: p.Began, client: p.Arrival().Via}
		c.count(v, store.VisitCount{Arrived: true, Returning: returning})
	}
	c.open[p] = v
	c.check()
	if !c.checking {
		c.checking = true
		time.AfterFunc(checkEvery, c.checkWhileOpen)
	}
}

// resume returns the visit that a new connection belongs to, if any. A guest joins no
// open one, since many people may come from one address.
func (c *Counter) resume(p *accounts.Presence) *visit {
	who, client := visitorOf(p.Person(), p.Arrival().Addr), p.Arrival().Via
	for _, v := range c.open {
		if who.account != 0 && v.player == who.account && v.client == client {
			return v
		}
	}
	if v := c.ended[who]; v != nil && v.client == client && time.Since(v.ended) < resumeWithin {
		delete(c.ended, who)
		return v
	}
	return nil
}

// Replace passes a connection's visit, if it has one, to the connection that takes its place.
func (c *Counter) Replace(former, next *accounts.Presence) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if v := c.open[former]; v != nil {
		delete(c.open, former)
		c.open[next] = v
	}
}

// End comes before the connection leaves its room. A second call does nothing.
func (c *Counter) End(p *accounts.Presence) {
	c.mu.Lock()
	defer c.mu.Unlock()
	v := c.open[p]
	if v == nil {
		return
	}
	c.check()
	if v.player == 0 && !v.guest {
		v.guest = true
		c.count(v, store.VisitCount{Guest: true})
	}
	delete(c.open, p)
	v.ended = time.Now()
	if len(c.ended) < maxEnded {
		c.ended[visitorOf(p.Person(), p.Arrival().Addr)] = v
	}
}

func (c *Counter) checkWhileOpen() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.check()
	maps.DeleteFunc(c.ended, func(_ visitor, v *visit) bool { return time.Since(v.ended) >= resumeWithin })
	c.checking = len(c.open)+len(c.ended) > 0
	if c.checking {
		time.AfterFunc(checkEvery, c.checkWhileOpen)
	}
}

// check counts what is new of each visit.
func (c *Counter) check() {
	company := sync.OnceValue(c.severalOnline)
	now := time.Now()
	hour := now.Truncate(time.Hour)
	for p, was := range c.open {
		// Someone who stays connected counts again in each hour in which they play.
		if person := p.Person(); !person.Guest() && !person.Bot && (person.ID != was.player || hour.After(was.hour) && p.Seated()) {
			was.player, was.hour = person.ID, hour
			c.store.CountVisit(store.VisitCount{Began: now, Client: was.client, Player: person.ID})
		}
		var news store.VisitCount
		if !was.met && p.HasCompany() {
			news.Met, was.met = true, true
		}
		if !was.notAlone && (was.met || company()) {
			news.NotAlone, was.notAlone = true, true
		}
		if news != (store.VisitCount{}) {
			c.count(was, news)
		}
	}
}

// severalOnline reports whether two different people are on the server. Someone's second window is no company.
func (c *Counter) severalOnline() bool {
	var first visitor
	for p := range c.open {
		person := p.Person()
		if person.Bot {
			continue
		}
		who := visitorOf(person, p.Arrival().Addr)
		if first != (visitor{}) && who != first {
			return true
		}
		first = who
	}
	for _, e := range c.people.EntriesElsewhere() {
		// A guest who only watches may be the front page's preview.
		if visitorOf(e.Person, e.Addr) != first && !e.Person.Bot && (!e.Person.Guest() || !e.Onlooker) {
			return true
		}
	}
	return false
}

func (c *Counter) count(v *visit, news store.VisitCount) {
	news.Began, news.Client = v.began, v.client
	c.store.CountVisit(news)
}
