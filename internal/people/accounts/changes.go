package accounts

import (
	"maps"
	"slices"
	"time"

	"github.com/hovershell/hovershell/store"
)

// A subject is a part of a record: a setting, the ignoring of another person, or
// with neither, the mute.
type subject struct {
	Setting string `json:",omitempty"`
	Other   int64  `json:",omitempty"`
}

// A change gives a part of a record a new value. Of two, the later one counts.
type change struct {
	ID int64
	At time.Time
	subject
	Value   string `json:",omitempty"`
	Ignored bool   `json:",omitempty"`
	Mute    Mute   `json:",omitzero"`

	own bool // made on this node
}

// set needs the record's lock.
func (r *Record) set(c change) {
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

// change makes a change on this node, and tells the others. It needs the record's lock.
func (r *Record) change(c change) {
	r.set(c)
	if r.recent == nil {
		return
	}
	// It follows the last one, whatever the clock of that one's node said.
	c.ID, c.own, c.At = r.ID, true, time.Now().Round(0)
	if last := r.recent[c.subject].At; !c.At.After(last) {
		c.At = last.Add(time.Nanosecond)
	}
	r.recent[c.subject] = c
	r.tell([]change{c})
}

// hearChange makes another node's change.
func (d *Directory) hearChange(c change) {
	defer d.watchMutes(d.Connections(c.ID))()
	r := d.standIn(c.ID)
	r.mu.Lock()
	later := c.At.After(r.recent[c.subject].At)
	if later {
		r.recent[c.subject] = c
		r.set(c)
	}
	r.mu.Unlock()
	switch {
	case !later || c.Setting != "":
	case c.Other != 0:
		for _, p := range d.Connections(c.ID) {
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
	for _, c := range r.recent {
		r.set(c)
	}
	return ignored
}

// review forgets the changes from before a time, except what the store never has. If
// asked to, it returns the rest that were made on this node.
func (r *Record) review(storedBefore time.Time, again bool) (own []change) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for part, c := range r.recent {
		unstored := c.Ignored && c.Other < 0 || r.Guest() && (c.Ignored || c.Other == 0)
		if c.At.Before(storedBefore) && !unstored {
			delete(r.recent, part)
		} else if again && c.own {
			own = append(own, c)
		}
	}
	return own
}
