package accounts

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// A Presence is one connection of a person, and its member of the hub.
type Presence struct {
	*hub.Member
	// ID is the one that it had as a guest, which no other connection has.
	ID    int64
	Began time.Time
	// BytesSent is what the front end has written to the connection.
	BytesSent atomic.Int64
	// Onlooker is whether the connection last asked only to watch.
	Onlooker atomic.Bool
	// Changes counts the [Changed] events that it has been sent.
	Changes atomic.Int64
	// Groups has the names of the groups that a game's handlers have put the
	// connection in, as keys.
	Groups sync.Map

	identity    atomic.Pointer[identity]
	addressMute atomic.Pointer[Mute]
	waiting     atomic.Int64 // bytes of a game's own messages, since the last Poll
}

// An identity is replaced whole when a connection signs in.
type identity struct {
	arrival Arrival
	device  int64
	record  *Record
}

// Arrival returns the connection's address, key and token. The token is a new
// one after Register or Link.
func (p *Presence) Arrival() Arrival { return p.identity.Load().arrival }

// Record returns what the connection shares with the person's others.
func (p *Presence) Record() *Record { return p.identity.Load().record }

// Enter puts a caller in the lobby, as a guest if they have no account. Call
// Exit once the member has been closed or dropped.
func (d *Directory) Enter(caller Caller) *Presence {
	guest := d.newGuest(caller.Via)
	p := &Presence{Member: d.hub.Enter(guest), ID: guest.ID, Began: time.Now()}
	p.addressMute.Store(&caller.AddressMute)
	if caller.Account.ID == 0 {
		d.attach(p, &identity{arrival: caller.Arrival, record: d.Record(store.Account{ID: guest.ID})})
		d.silence(p.Record())
	} else {
		d.SignIn(p, caller)
	}
	return p
}

// SignIn makes a connection the caller's account's, in the lobby.
func (d *Directory) SignIn(p *Presence, caller Caller) {
	account := caller.Account
	p.Become(room.Person{ID: account.ID, Name: account.Name, Bot: account.Bot, Via: caller.Via})
	if former := p.identity.Load(); former != nil {
		former.record.applyIgnored(p, false)
	}
	record := d.Record(account)
	d.attach(p, &identity{caller.Arrival, account.DeviceID, record})
	record.applyIgnored(p, true)
	p.addressMute.Store(&caller.AddressMute)
	d.silence(record)
	d.store.Seen(account.ID)
}

func (d *Directory) attach(p *Presence, next *identity) {
	d.mu.Lock()
	defer d.mu.Unlock()
	former := p.identity.Swap(next)
	if former != nil && !d.detach(p, former.record) {
		return // it ended while it was signing in
	}
	d.present[p] = struct{}{}
	d.peers.PeopleChanged()
	next.record.addr = next.arrival.Addr
	next.record.present = append(next.record.present, p)
}

func (d *Directory) detach(p *Presence, from *Record) (wasPresent bool) {
	_, wasPresent = d.present[p]
	delete(d.present, p)
	d.peers.PeopleChanged()
	from.present = slices.DeleteFunc(from.present, func(other *Presence) bool { return other == p })
	from.usedAt = time.Now()
	return wasPresent
}

// Exit forgets a connection. It reports false if that was done already.
func (d *Directory) Exit(p *Presence) bool {
	d.mu.Lock()
	record := p.Record()
	wasPresent := d.detach(p, record)
	d.mu.Unlock()
	if wasPresent && !record.Guest() {
		d.store.Seen(record.ID)
	}
	return wasPresent
}
