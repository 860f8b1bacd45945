package store

import (
	ordered "container/list"
	"iter"
	"slices"
)

// These bound the memory of the writes that wait. Further ones are dropped, and counted.
const (
	maxBytes      = 24 << 20
	maxMinorBytes = 8 << 20
)

// A backlog is the writes that wait, in order. It has no lock of its own.
type backlog struct {
	order             ordered.List
	places            map[*write]*ordered.Element
	byKey             map[writeKey][]*write
	bytes, minorBytes int
	// resultBytes is the part of bytes that results and brackets take. Only it counts against them.
	resultBytes int
}

// hasRoomFor is true of every sanction, since only admins make them, and of the rooms' logs,
// which stop by themselves: see [Store.Crowded].
func (b *backlog) hasRoomFor(w *write) bool {
	key, _ := w.key()
	switch {
	case w.Sanction != nil || w.Log != nil || len(b.byKey[key]) > 0:
		return true
	case w.decisive():
		return b.resultBytes+w.size() <= maxBytes
	case w.minor():
		return b.minorBytes+w.size() <= maxMinorBytes
	}
	return b.bytes+w.size() <= maxBytes
}

func (b *backlog) push(w *write) {
	if key, replaces := w.key(); key != (writeKey{}) && replaces {
		for _, older := range b.byKey[key] {
			b.unlist(older)
		}
		delete(b.byKey, key)
	}
	if b.places == nil {
		b.places, b.byKey = map[*write]*ordered.Element{}, map[writeKey][]*write{}
	}
	if key, _ := w.key(); key != (writeKey{}) {
		b.byKey[key] = append(b.byKey[key], w)
	}
	b.places[w] = b.order.PushBack(w)
	b.count(w, w.size())
}

// remove does nothing to a write that has been replaced.
func (b *backlog) remove(w *write) {
	if b.places[w] == nil {
		return
	}
	b.unlist(w)
	key, _ := w.key()
	if rest := slices.DeleteFunc(b.byKey[key], func(other *write) bool { return other == w }); len(rest) > 0 {
		b.byKey[key] = rest
	} else {
		delete(b.byKey, key)
	}
	if b.order.Len() == 0 {
		b.places, b.byKey = nil, nil // a map never shrinks, and an outage can leave it megabytes
	}
}

func (b *backlog) unlist(w *write) {
	b.order.Remove(b.places[w])
	delete(b.places, w)
	b.count(w, -w.size())
}

func (b *backlog) count(w *write, bytes int) {
	if w.minor() {
		b.minorBytes += bytes
		return
	}
	b.bytes += bytes
	if w.decisive() {
		b.resultBytes += bytes
	}
}

func (b *backlog) all() iter.Seq[*write] {
	return func(yield func(*write) bool) {
		place := b.order.Front()
		for place != nil && yield(place.Value.(*write)) {
			place = place.Next()
		}
	}
}
