package room

import (
	"cmp"
	"iter"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// A Vacancy is what quick match needs to know of a room.
type Vacancy struct {
	Info Info `json:"info,omitzero"`
	// TakesPlayer and TakesWatcher say whether there is a place for either.
	TakesPlayer  bool `json:"takesPlayer,omitzero"`
	TakesWatcher bool `json:"takesWatcher,omitzero"`
}

// BestVacancy names the fullest public room that fits. For a player, only the mode
// may differ from the wanted options, and only if it was left open.
func BestVacancy(vacancies iter.Seq[Vacancy], request Request, wanted spec.Options, ladder bool) (best string) {
	most := -1
	for v := range vacancies {
		r, people := &v.Info, v.Info.Players
		wanted.Mode = r.Options.Mode
		fits := v.TakesPlayer && r.Options == wanted && !r.Permanent && r.Tournament == "" && r.Ladder == ladder
		if request.Watch {
			idle := r.Phase == Waiting || r.Paused
			fits = v.TakesWatcher && (!idle || request.Options.Bots == NoBots)
		}
		if request.Watch && r.Ladder { // people are the better show
			people = 0
		}
		if fits && r.Listed && r.Options.Satisfies(request.Options) && cmp.Or(people-most, cmp.Compare(best, r.Name)) > 0 {
			best, most = r.Name, people
		}
	}
	return best
}
