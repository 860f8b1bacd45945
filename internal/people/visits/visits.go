// Package visits counts people's visits for the host's stats: by which client they came, whether they were
// new, and whether they found anyone. It passes on no name or address.
package visits

import (
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/store"
)

// checkEvery is how often open visits are looked at, besides whenever one begins or ends.
const checkEvery = 2 * time.Second

// A Counter counts the visits to one process.
type Counter struct {
	people *accounts.Directory
	store  repository.QueuedWrites

	mu sync.Mutex
	// open has what has been counted of each visit.
	open     map[*accounts.Presence]*counted
	checking bool
}

type counted struct {
	player        int64
	notAlone, met bool
}

// NewCounter returns a counter with no visits.
func NewCounter(people *accounts.Directory, db repository.QueuedWrites) *Counter {
	return &Counter{people: people, store: db, open: map[*accounts.Presence]*counted{}}
}

// Begin counts a connection, unless it is a bot's or is counted already.
func (c *Counter) Begin(p *accounts.Presence, returning bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[p] != nil || p.Person().Bot {
		return
	}
	c.open[p] = &counted{}
	c.count(p, store.VisitCount{Arrived: true, Returning: returning})
	c.check()
	if !c.checking {
		c.checking = true
		time.AfterFunc(checkEvery, c.checkWhileOpen)
	}
}

// End comes before the connection leaves its room. A second call does nothing.
func (c *Counter) End(p *accounts.Presence) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[p] == nil {
		return
	}
	c.check()
	if c.open[p].player == 0 {
		c.count(p, store.VisitCount{Guest: true})
	}
	delete(c.open, p)
}

func (c *Counter) checkWhileOpen() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.check()
	c.checking = len(c.open) > 0
	if c.checking {
		time.AfterFunc(checkEvery, c.checkWhileOpen)
	}
}

// check counts what is new of each visit.
func (c *Counter) check() {
	company := sync.OnceValue(c.severalOnline)
	for p, was := range c.open {
		var news store.VisitCount
		if person := p.Person(); !person.Guest() && !person.Bot && person.ID != was.player {
			news.Player, was.player = person.ID, person.ID
		}
		if !was.met && p.HasCompany() {
			news.Met, was.met = true, true
		}
		if !was.notAlone && (was.met || company()) {
			news.NotAlone, was.notAlone = true, true
		}
		if news != (store.VisitCount{}) {
			c.count(p, news)
		}
	}
}

// severalOnline reports whether two different people are on the server. Someone's second window is no company.
func (c *Counter) severalOnline() bool {
	var first int64
	for p := range c.open {
		person := p.Person()
		if person.Bot {
			continue
		}
		if first != 0 && person.ID != first {
			return true
		}
		first = person.ID
	}
	for _, e := range c.people.EntriesElsewhere() {
		// A guest who only watches may be the front page's preview.
		if e.Person.ID != first && !e.Person.Bot && (!e.Person.Guest() || !e.Onlooker) {
			return true
		}
	}
	return false
}

func (c *Counter) count(p *accounts.Presence, news store.VisitCount) {
	news.Began, news.Client = p.Began, p.Arrival().Via
	c.store.CountVisit(news)
}
