package bracket

import (
	"cmp"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/schedule"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// The bounds on a tournament's size.
const (
	MinEntrants = 2
	MaxEntrants = 64
)

// A Format says who meets whom.
type Format string

// The formats.
const (
	Knockout Format = "knockout"
	League   Format = "league"
)

// A State is a stage in the life of a tournament.
type State string

// The states, in order.
const (
	Open    State = "open"
	Running State = "running"
	Done    State = "done"
)

// A Plan is what an organiser chooses. Its Seats is the most players in a match.
type Plan struct {
	Name string `json:"name,omitzero"`
	spec.Options
	Format Format `json:"format,omitzero"`
	BestOf int    `json:"bestOf,omitzero"`
	// Unlisted tournaments are for those who are told the name.
	Unlisted bool `json:"unlisted,omitzero"`
	// Schedule is zero for one that its organiser starts.
	Schedule schedule.Schedule `json:"schedule,omitzero"`
}

// An Account has ID zero once it has been deleted.
type Account struct {
	ID   int64  `json:"id,omitzero"`
	Name string `json:"name,omitzero"`
	Bot  bool   `json:"bot,omitzero"`
}

// An Entrant is one place in a tournament.
type Entrant struct {
	// Number stays the same when accounts are merged, and when seeds are given out.
	Number int `json:"number,omitzero"`
	Account
	// Dropped entrants play no more. Before the start, they are kept out.
	Dropped bool `json:"dropped,omitzero"`
}

// A Tournament is everything that is stored of one.
type Tournament struct {
	ID int64 `json:"id,omitzero"`
	// Version rises with each change, so that no save undoes a later one.
	Version int `json:"version,omitzero"`
	Plan
	Organiser Account   `json:"organiser,omitzero"`
	Rated     bool      `json:"rated,omitzero"`
	State     State     `json:"state,omitzero"`
	Paused    bool      `json:"paused,omitzero"`
	Cancelled bool      `json:"cancelled,omitzero"`
	Created   time.Time `json:"created,omitzero"`
	Changed   time.Time `json:"changed,omitzero"`
	Timing    `json:"timing,omitzero"`
	// AddressGroup stands for the address from which it was made, among very many others. Zero is none.
	AddressGroup int `json:"addressGroup,omitzero"`
	// Entrants are in order of entry, and from the start in order of seed.
	Entrants []Entrant `json:"entrants,omitzero"`
	// Matches are in order of stage.
	Matches []Match `json:"matches,omitzero"`
}

// Clone returns a copy that later changes do not reach.
func (t *Tournament) Clone() *Tournament {
	c := *t
	c.Entrants, c.Matches = slices.Clone(t.Entrants), slices.Clone(t.Matches)
	for i := range c.Matches {
		c.Matches[i].Players, c.Matches[i].Replays = slices.Clone(c.Matches[i].Players), slices.Clone(c.Matches[i].Replays)
		c.Matches[i].Heard = slices.Clone(c.Matches[i].Heard)
	}
	return &c
}

// Entrant returns the one with a seed.
func (t *Tournament) Entrant(seed int) *Entrant { return &t.Entrants[seed-1] }

// Find returns the index of an account among the entrants, or -1.
func (t *Tournament) Find(account int64) int {
	return slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.ID == account && account != 0 })
}

// Count leaves out the entrants who were dropped.
func (t *Tournament) Count() (count int) {
	for _, e := range t.Entrants {
		if !e.Dropped {
			count++
		}
	}
	return count
}

// Start seeds at least two entrants by their accounts' ratings, and then by who
// entered first, and draws the matches.
func (t *Tournament) Start(ratings map[int64]int) {
	t.Entrants = slices.DeleteFunc(t.Entrants, func(e Entrant) bool { return e.Dropped })
	slices.SortStableFunc(t.Entrants, func(a, b Entrant) int { return cmp.Compare(ratings[b.ID], ratings[a.ID]) })
	if t.Format == League {
		t.Matches = drawLeague(len(t.Entrants))
	} else {
		t.Matches = drawKnockout(len(t.Entrants), t.Seats)
	}
	t.settle()
}

// Cancel stops the tournament from repeating, and ends it with no winner unless it is over. What was played stays.
func (t *Tournament) Cancel() {
	t.State, t.Cancelled, t.Paused, t.Schedule.Days = Done, t.Cancelled || t.State != Done, false, 0
}
