package spec

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// A Namer returns what to call someone, given their ID and what they are called now.
type Namer func(id int64, name string) string

// Anonymous is the [Namer] for whatever is written to a file, since a deletion could not reach
// a name there. It gives an account a placeholder, which has a space and so is nobody's name.
func Anonymous(id int64, name string) string {
	if id <= 0 {
		return name
	}
	return "player " + strconv.FormatInt(id, 10)
}

func isPlaceholder(id int64, name string) bool { return id > 0 && name == Anonymous(id, name) }

// Names are those of accounts, by ID.
type Names map[int64]string

// Hide is [Anonymous], and notes the name that it hides.
func (n Names) Hide(id int64, name string) string {
	if id > 0 && !isPlaceholder(id, name) {
		n[id] = name
	}
	return Anonymous(id, name)
}

// Show is the reverse of Hide, for the accounts that it has.
func (n Names) Show(id int64, name string) string {
	if known, found := n[id]; found && isPlaceholder(id, name) {
		return known
	}
	return name
}

// FillNames replaces the placeholders in a value, which rename passes through a [Namer].
// It calls lookUp only if there are any. After an error they stay.
func FillNames(rename func(Namer), lookUp func(ids []int64) (Names, error)) error {
	missing := map[int64]bool{}
	rename(func(id int64, name string) string {
		if isPlaceholder(id, name) {
			missing[id] = true
		}
		return name
	})
	if len(missing) == 0 {
		return nil
	}
	names, err := lookUp(slices.Collect(maps.Keys(missing)))
	if err == nil {
		rename(names.Show)
	}
	return err
}

// WithNames returns a copy in which everyone is called as name says. Deleted accounts are left out.
func (k *Kept) WithNames(name Namer) *Kept {
	if k == nil {
		return nil
	}
	named := k.Clone()
	var deleted []int64
	rename := func(s *Someone) {
		s.Name = name(s.ID, s.Name)
		if s.Name == plaintext.DeletedName {
			deleted = append(deleted, s.ID)
		}
	}
	rename(&named.Owner)
	for i := range named.Barred {
		rename(&named.Barred[i].Someone)
	}
	for i := range named.Score {
		rename(&named.Score[i].Someone)
	}
	for _, id := range deleted {
		named.Replace(id, Someone{})
	}
	return &named
}
