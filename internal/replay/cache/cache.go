// Package cache has one copy of each replay that is being watched or downloaded on this
// process. It keeps none that nobody has open, and does not know where they come from.
package cache

import (
	"sync"

	"github.com/hovershell/hovershell/internal/replay/recording"
)

// A Cache is safe for concurrent use. Its zero value is empty.
type Cache struct {
	mu   sync.Mutex
	open map[string]*entry
}

type entry struct {
	recording *recording.Recording
	users     int
}

// Get returns a replay that someone has open, or nil. Its names are as they were when it was put.
func (c *Cache) Get(id string) *recording.Recording {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.open[id]; e != nil {
		return e.recording
	}
	return nil
}

// Put keeps a replay until all who put it have called release. It returns the copy that they share.
func (c *Cache) Put(id string, r *recording.Recording) (shared *recording.Recording, release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.open[id]
	if e == nil {
		if c.open == nil {
			c.open = map[string]*entry{}
		}
		e = &entry{recording: r}
		c.open[id] = e
	}
	e.users++
	return e.recording, sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		e.users--
		if e.users == 0 {
			delete(c.open, id)
		}
	})
}
