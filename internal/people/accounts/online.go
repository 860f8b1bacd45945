package accounts

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
)

// EntriesHere fills an empty map with the people on this process, by ID.
func (d *Directory) EntriesHere(people map[int64]Entry) {
	connections := d.Everyone()
	// A person's connections are taken in a fixed order, so that an entry changes only with them.
	slices.SortFunc(connections, func(a, b *Presence) int { return cmp.Compare(b.ID, a.ID) })
	for _, p := range connections {
		person := p.Person()
		other, known := people[person.ID]
		people[person.ID] = Entry{
			Person: person, Addr: p.Arrival().Addr, Onlooker: p.Onlooker.Load() && (!known || other.Onlooker),
			Hidden: p.Record().AppearsOffline(), Where: other.Where.Or(p.Whereabouts()),
		}
	}
}

// EntriesElsewhere returns the people on the server's other processes, once for each that they are on.
func (d *Directory) EntriesElsewhere() []Entry { return d.peers.Everyone() }

// CutOff reports whether people may be online whom this process cannot know of.
func (d *Directory) CutOff() bool { return d.peers.CutOff() }

// IsOnline reports whether a person is connected anywhere.
func (d *Directory) IsOnline(id int64) bool { return len(d.Connections(id)) > 0 || d.isElsewhere(id) }

// AppearsOnline is IsOnline for what other players are told.
func (d *Directory) AppearsOnline(id int64) bool {
	if here := d.Connections(id); len(here) > 0 {
		return !here[0].Record().AppearsOffline()
	}
	entry, found := d.peers.Find(id)
	return found && !entry.Hidden
}

// IsUnreachable reports whether a person who is not online may be waiting on a process that is cut off.
func (d *Directory) IsUnreachable(id int64) bool { return !d.IsOnline(id) && d.peers.Unreachable(id) }

// WasHereBefore reports whether a connection's person has another, a seat that was kept for them, or had one on a process that fell silent.
func (d *Directory) WasHereBefore(p *Presence) bool {
	id := p.Record().ID
	_, _, seated := p.Held()
	return seated || len(d.Connections(id)) > 1 || d.isElsewhere(id) || d.peers.Unreachable(id)
}

func (d *Directory) isElsewhere(id int64) bool {
	_, found := d.peers.Find(id)
	return found
}

func (d *Directory) onlineAs(id int64) (room.Person, bool) {
	if here := d.Connections(id); len(here) > 0 {
		return here[0].Person(), true
	}
	entry, found := d.peers.Find(id)
	return entry.Person, found
}

// LastAddress returns where a person last connected from, if that was lately.
func (d *Directory) LastAddress(id int64) (netip.Addr, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if record := d.records[id]; record != nil {
		return record.addr, record.addr.IsValid()
	}
	return netip.Addr{}, false
}

// SetLastAddress is for a person who has connected to another process.
func (d *Directory) SetLastAddress(id int64, addr netip.Addr) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.record(id).addr = addr
}
