package graphics

import (
	"image"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/atlas"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/sim"
)

const (
	cacheBytes, cacheEntries = 16 << 20, 256
	// Drawing may take drawingBurst at once, and then one part in drawingShare of the time.
	drawingBurst, drawingShare = 30 * time.Second, 10
)

// A Cache has the images of all a server's terminals. It draws one entry at a time, in the
// background, and nobody waits for it. Its zero value is ready.
type Cache struct {
	// Log, unless it is nil, is told of a game whose drawing panics.
	Log *slog.Logger

	mu sync.Mutex
	// entries ends with the one that was used last.
	entries []*entry
	bytes   int
	drawing bool
	// rested is when the time spent on drawing will have been made up for.
	rested time.Time
}

// A key names either all of a game's sheets at a scale, or a background of a size.
type key struct {
	art         *sim.Art
	scale       atlas.Scale
	description string
	size        image.Point
}

// An entry never changes, but for its count of users.
type entry struct {
	key
	// images is empty if the game failed to draw them. A sheet with no drawing has nil.
	images []*atlas.Image
	bytes  int
	users  int
}

// acquire returns an entry, which stays in the cache until it is released. If there is none,
// it has one drawn if the payer and the server can afford that, and says whether to ask again soon.
func (c *Cache) acquire(k key, mayDraw bool, payer limits.Payer) (found *entry, soon bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.entries, func(e *entry) bool { return e.key == k }); i >= 0 {
		c.entries[i].users++
		return c.entries[i], false
	}
	switch {
	case time.Until(c.rested) > drawingBurst*drawingShare || payer.Check(limits.DrawSprites) != nil:
		return nil, false
	case c.drawing || !mayDraw:
		return nil, true
	case !c.makeRoom():
		return nil, false
	}
	payer.Owe(limits.DrawSprites, 1+k.pixels()/1e6)
	c.drawing = true
	go c.add(k)
	return nil, true
}

func (c *Cache) release(e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.users--
	i := slices.Index(c.entries, e)
	c.entries = append(slices.Delete(c.entries, i, i+1), e)
}

// makeRoom drops the entries that have been idle longest. Dropping one in use would free nothing.
func (c *Cache) makeRoom() bool {
	for c.bytes >= cacheBytes || len(c.entries) >= cacheEntries {
		i := slices.IndexFunc(c.entries, func(e *entry) bool { return e.users == 0 })
		if i < 0 {
			return false
		}
		c.bytes -= c.entries[i].bytes
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	return true
}

func (c *Cache) add(k key) {
	began := time.Now()
	e := &entry{key: k, images: c.draw(k), bytes: len(k.description)}
	for _, m := range e.images {
		if m != nil {
			e.bytes += len(m.PNG)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rested.Before(began) {
		c.rested = began
	}
	c.rested = c.rested.Add(time.Since(began) * drawingShare)
	c.entries, c.bytes, c.drawing = append(c.entries, e), c.bytes+e.bytes, false
}

func (c *Cache) draw(k key) []*atlas.Image {
	defer func() { c.logPanic(recover()) }()
	if k.size != (image.Point{}) {
		return []*atlas.Image{atlas.Background(k.art, k.description, k.size)}
	}
	sheets := sheetsOf(k.art)
	images := make([]*atlas.Image, len(sheets))
	for i, sheet := range sheets {
		if sheet.Draw != nil {
			images[i] = atlas.Sheet(sheet, k.scale)
		}
	}
	return images
}

func (c *Cache) logPanic(value any) {
	if value != nil && c.Log != nil {
		c.Log.Error("a game's art failed, so it is drawn in cells", "panic", value, "stack", string(debug.Stack()))
	}
}

func (k key) pixels() int {
	all, _ := area(k.art)
	return k.size.X*k.size.Y + int(all*k.scale.X*k.scale.Y)
}
