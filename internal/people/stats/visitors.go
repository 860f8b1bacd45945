package stats

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
)

// A Visitor is someone who is online, as anyone may see them.
type Visitor struct {
	room.Person
	accounts.Whereabouts
}

// Visitors returns those of [Reporter.Online] with where they are: named people, then guests, then bots.
func (r Reporter) Visitors() []Visitor {
	here := map[int64]accounts.Entry{}
	r.People.EntriesHere(here)
	for _, e := range r.People.EntriesElsewhere() {
		if other, known := here[e.Person.ID]; known {
			e.Where, e.Hidden = other.Where.Or(e.Where), e.Hidden || other.Hidden
		}
		here[e.Person.ID] = e
	}
	var visitors []Visitor
	for _, e := range here {
		if !e.Hidden && (!e.Person.Guest() || !e.Onlooker) {
			visitors = append(visitors, Visitor{e.Person, e.Where})
		}
	}
	slices.SortFunc(visitors, func(a, b Visitor) int { return cmp.Or(a.group()-b.group(), cmp.Compare(a.Name, b.Name)) })
	return visitors
}

func (v Visitor) group() int {
	switch {
	case v.Bot:
		return 2
	case v.Guest():
		return 1
	default:
		return 0
	}
}
