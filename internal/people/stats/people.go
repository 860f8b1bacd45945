package stats

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
)

// Online returns the people who are connected, once each, by name. It leaves
// out guests who only watch, as every open front page does.
func (r Reporter) Online() []room.Person {
	var people []room.Person
	for _, p := range r.People.Everyone() {
		if person := p.Person(); (!person.Guest() || !p.Onlooker.Load()) && !p.Record().AppearsOffline() {
			people = append(people, person)
		}
	}
	for _, p := range r.People.EntriesElsewhere() {
		if (!p.Person.Guest() || !p.Onlooker) && !p.Hidden {
			people = append(people, p.Person)
		}
	}
	slices.SortFunc(people, func(a, b room.Person) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(people, func(a, b room.Person) bool { return a.ID == b.ID })
}
