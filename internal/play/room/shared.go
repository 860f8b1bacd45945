package room

import "sync"

type sharedValue[K comparable, V any] struct {
	key   K
	once  sync.Once
	value V
	// kept has the value outlast the frame, for its buffers.
	kept bool
}

func (v *sharedValue[K, V]) forget() {
	v.once = sync.Once{}
	if !v.kept {
		v.value = *new(V)
	}
}

// Shared returns a value that is derived from a frame, such as an encoding. It
// calls build once for each key, however many viewers ask. Build may call
// Shared with other keys.
func Shared[K comparable, V any](f *Frame, key K, build func() V) V {
	entry := sharedEntry[K, V](f, key)
	entry.once.Do(func() { entry.value = build() })
	return entry.value
}

// Refilled is [Shared] for a value with large buffers. Fill is given the value as
// an earlier frame left it, so that it can use them again.
func Refilled[K comparable, V any](f *Frame, key K, fill func(*V)) *V {
	entry := sharedEntry[K, V](f, key)
	entry.once.Do(func() {
		entry.kept = true
		fill(&entry.value)
	})
	return &entry.value
}

// PerRound returns the one value of a type that all of a round's public frames
// share, such as an encoder of their differences. It starts as zero, and needs a
// lock of its own. For any other frame, such as a seat's own, it returns nil.
func PerRound[V any](f *Frame) *V {
	if f.RoundCache == nil {
		return nil
	}
	value, found := f.RoundCache.Load((*V)(nil))
	if !found {
		value, _ = f.RoundCache.LoadOrStore((*V)(nil), new(V))
	}
	return value.(*V)
}

func sharedEntry[K comparable, V any](f *Frame, key K) *sharedValue[K, V] {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, candidate := range f.shared {
		if entry, ok := candidate.(*sharedValue[K, V]); ok && entry.key == key {
			return entry
		}
	}
	entry := &sharedValue[K, V]{key: key}
	f.shared = append(f.shared, entry)
	return entry
}
