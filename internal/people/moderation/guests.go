package moderation

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/store"
)

// An addressBook has the latest maxAddresses, each for as long as a line of chat is kept.
const maxAddresses, addressLife = 2000, store.LobbyChatLife

// An addressBook has the addresses of guests, since nothing else leads to one who has left. It is never written anywhere.
type addressBook struct {
	mu      sync.Mutex
	entries []guestAddress
}

type guestAddress struct {
	guest int64
	addr  netip.Addr
	noted time.Time
}

func (b *addressBook) add(guest int64, addr netip.Addr) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.entries = slices.DeleteFunc(b.entries, func(e guestAddress) bool { return e.guest == guest })
	b.entries = append(b.entries[max(0, len(b.entries)+1-maxAddresses):], guestAddress{guest, addr.Unmap(), time.Now()})
}

func (b *addressBook) all() []guestAddress {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.entries = slices.DeleteFunc(b.entries, func(e guestAddress) bool { return time.Since(e.noted) > addressLife })
	return slices.Clone(b.entries)
}

func (b *addressBook) within(addresses netip.Prefix) (guests []int64) {
	for _, e := range b.all() {
		if addresses.Contains(e.addr) {
			guests = append(guests, e.guest)
		}
	}
	return guests
}

// NoteExit remembers where a guest who has said something was, so that a ban can still reach them and their lines.
func (m *Moderator) NoteExit(p *accounts.Presence) {
	if person := p.Person(); person.Guest() && p.Spoke() {
		m.departed.add(person.ID, p.Arrival().Addr)
	}
}

// whoIsOnline returns the people on every process.
func (m *Moderator) whoIsOnline() map[int64]accounts.Entry {
	online := map[int64]accounts.Entry{}
	m.config.People.EntriesHere(online)
	for _, entry := range m.config.People.EntriesElsewhere() {
		online[entry.Person.ID] = entry
	}
	return online
}

// guestLocator returns a function that gives a guest's name and reach as they are now. It goes by the ID, since anyone may take a name that a guest has left.
func (m *Moderator) guestLocator() func(id int64, formerName string) (string, store.Reach) {
	online, noted := m.whoIsOnline(), map[int64]netip.Addr{}
	for _, e := range slices.Concat(m.departed.all(), m.inReports.all()) {
		noted[e.guest] = e.addr
	}
	return func(id int64, name string) (string, store.Reach) {
		entry, here := online[id]
		if !here {
			entry.Person.Name, entry.Addr = name, noted[id]
		}
		if !entry.Addr.IsValid() {
			entry.Addr, _ = m.config.People.LastAddress(id)
		}
		reach := store.Reach{Gone: !here}
		if entry.Addr.IsValid() {
			reach.Address = entry.Addr.Unmap().String()
		}
		return entry.Person.Name, reach
	}
}

func (m *Moderator) locateSpeakers(lines []store.ChatLine) {
	locate := m.guestLocator()
	for i, l := range lines {
		if l.Guest {
			lines[i].Name, lines[i].Reach = locate(l.Speaker, l.Name)
		}
	}
}

func (m *Moderator) locateReported(reports []store.Report) {
	locate := m.guestLocator()
	for i, r := range reports {
		if r.Guest {
			reports[i].Reported, reports[i].Reach = locate(r.Speaker, r.Reported)
		}
	}
}
