package reports

import (
	"cmp"
	"slices"
	"time"

	"github.com/hovershell/hovershell/room"
)

// Online returns the people who are connected, once each, by name. It leaves
// out guests who only watch, as every open front page does.
func (r Reporter) Online() []room.Person {
	var people []room.Person
	for _, p := range r.People.Everyone() {
		if person := p.Person(); !person.Guest() || !p.Onlooker.Load() {
			people = append(people, person)
		}
	}
	slices.SortFunc(people, func(a, b room.Person) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(people, func(a, b room.Person) bool { return a.ID == b.ID })
}

// A Connection is a visit, as admins see it.
type Connection struct {
	Name      string    `json:"name"`
	Guest     bool      `json:"guest"`
	Bot       bool      `json:"bot"`
	Via       string    `json:"via"`
	Address   string    `json:"address"`
	Room      string    `json:"room"`
	LatencyMS int64     `json:"latency_ms"`
	Since     time.Time `json:"since"`
	BytesSent int64     `json:"bytes_sent"`
}

// Connections lists every visit, by name, with addresses: it is for admins only.
// It is never nil.
func (r Reporter) Connections() []Connection {
	connections := []Connection{}
	for _, p := range r.People.Everyone() {
		person := p.Person()
		where, _ := p.Room()
		connections = append(connections, Connection{
			Name: person.Name, Guest: person.Guest(), Bot: person.Bot, Via: person.Via,
			Address: p.Arrival().Addr.Unmap().String(), Room: where.Name, LatencyMS: p.Latency().Milliseconds(),
			Since: p.Began.UTC().Truncate(time.Second), BytesSent: p.BytesSent.Load(),
		})
	}
	slices.SortFunc(connections, func(a, b Connection) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Since.Compare(b.Since))
	})
	return connections
}
