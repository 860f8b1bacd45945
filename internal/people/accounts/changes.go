package accounts

import (
	"maps"
	"slices"

	"github.com/hovershell/hovershell/store"
)

// A Field is a part of a person's record: a setting, the ignoring of another person, or
// with neither, the mute.
type Field struct {
	Person  int64  `json:"person"`
	Setting string `json:"setting,omitempty"`
	Other   int64  `json:"other,omitempty"`
}

// A Change gives a field a new value.
type Change struct {
	Field   `json:"field"`
	Value   string `json:"value,omitempty"`
	Ignored bool   `json:"ignored,omitempty"`
	Mute    Mute   `json:"mute,omitzero"`
}

// NeverStored reports whether the change says something that the store will never have, as it
// has nothing of guests.
func (c Change) NeverStored() bool {
	return c.Ignored && c.Other < 0 || c.Person < 0 && (c.Ignored || c.Other == 0)
}

// set needs the record's lock.
func (r *Record) set(c Change) {
	switch {
	case c.Setting != "" && c.Value == "":
		delete(r.settings, c.Setting)
	case c.Setting != "":
		r.settings[c.Setting] = c.Value
	case c.Other != 0 && c.Ignored:
		r.ignored[c.Other] = true
	case c.Other != 0:
		delete(r.ignored, c.Other)
	default:
		r.mute = c.Mute
	}
}

// change makes a change here, and shares it. It needs the record's lock.
func (r *Record) change(c Change) {
	c.Person = r.ID
	r.set(c)
	r.peers.Share(c)
}

// ApplyChange makes another process's change, if isLatest agrees under the record's lock.
func (d *Directory) ApplyChange(c Change, isLatest func() bool) {
	defer d.watchMutes(d.Connections(c.Person))()
	r := d.RecordByID(c.Person)
	r.mu.Lock()
	latest := isLatest()
	if latest {
		r.set(c)
	}
	r.mu.Unlock()
	switch {
	case !latest:
	case c.Setting != "":
		d.announceSetting(c.Person, c.Setting, nil)
	case c.Other != 0:
		for _, p := range d.Connections(c.Person) {
			p.Ignore(c.Other, c.Ignored)
		}
	default:
		d.silence(r)
	}
}

// load takes what was stored, and over it the changes that may not be stored yet.
// It returns whom the person ignored before.
func (r *Record) load(stored store.Account) (ignored []int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	ignored = slices.Collect(maps.Keys(r.ignored))
	clear(r.settings)
	maps.Copy(r.settings, stored.Settings)
	maps.DeleteFunc(r.ignored, func(id int64, _ bool) bool { return id > 0 }) // guests are never stored
	for id := range stored.Ignored {
		r.ignored[id] = true
	}
	r.mute = Mute{stored.MutedUntil, stored.MuteReason}
	for _, c := range r.peers.Unstored(r.ID) {
		r.set(c)
	}
	return ignored
}
