package round

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Anonymous returns a copy that has no account's name, and can be stored like the original.
func (r *Result) Anonymous() *Result { return r.WithNames(spec.Anonymous) }

// WithNames returns a copy in which everyone is called as name says. A nemesis
// who is not in the result has no ID, and is left out.
func (r *Result) WithNames(name spec.Namer) *Result {
	if r == nil {
		return nil
	}
	named, renamed := *r, map[string]string{}
	named.Standings = slices.Clone(r.Standings)
	for i, s := range r.Standings {
		named.Standings[i].Name = name(s.ID, s.Name)
		renamed[s.Name] = named.Standings[i].Name
	}
	for i, s := range r.Standings {
		var figures []sim.Figure
		for _, figure := range s.Figures {
			if figure.Name == Nemesis {
				figure.Value = renamed[figure.Value]
			}
			if figure.Name != Nemesis || figure.Value != "" {
				figures = append(figures, figure)
			}
		}
		named.Standings[i].Figures = figures
	}
	return &named
}
