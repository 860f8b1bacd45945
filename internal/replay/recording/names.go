package recording

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// Anonymous returns a copy that has no account's name. It shares the frames.
func (r *Recording) Anonymous() *Recording { return r.WithNames(spec.Anonymous) }

// WithNames returns a copy in which everyone is called as name says, given their Account.
func (r *Recording) WithNames(name spec.Namer) *Recording {
	named := *r
	named.Players = slices.Clone(r.Players)
	for i, p := range r.Players {
		named.Players[i].Name = name(p.Account, p.Name)
	}
	return &named
}
