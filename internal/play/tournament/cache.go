package tournament

import (
	"sync"
	"time"
	"weak"
)

const (
	maxCached  = 8
	cachedTime = 10 * time.Second
)

// A Cache keeps a few large values for a few seconds. Its zero value is empty.
type Cache[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*V
}

// Get returns the value of a key, if it is still there.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry := c.entries[key]; entry != nil {
		return *entry, true
	}
	return value, false
}

// Put replaces the key's value. A full cache gives up any one of the others.
func (c *Cache[K, V]) Put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[K]*V{}
	}
	delete(c.entries, key)
	for other := range c.entries {
		if len(c.entries) >= maxCached {
			delete(c.entries, other)
		}
	}
	c.entries[key] = &value
	entry := weak.Make(&value) // so that the timer holds nothing that was replaced
	time.AfterFunc(cachedTime, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.entries[key] == entry.Value() {
			delete(c.entries, key)
		}
	})
}
