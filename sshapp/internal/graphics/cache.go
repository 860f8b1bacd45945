package graphics

import (
	"fmt"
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
	// Sheets and backgrounds are counted apart, so that whoever has sheets gets the next map too.
	sheetBytes, backgroundBytes, cacheEntries = 16 << 20, 8 << 20, 256
	// An entry in use is never dropped, so one address may use the sheets of only so many sizes.
	sizesPerAddress = 6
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
	drawing bool
	failure *artPanic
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

// An entry never changes, but for its users.
type entry struct {
	key
	// images is empty if the game failed to draw them. A sheet with no drawing has nil.
	images []*atlas.Image
	bytes  int
	// users counts them by address.
	users map[*limits.Usage]int
}

// acquire returns an entry, which stays in the cache until it is released. If there is none,
// it has one drawn if the payer and the server can afford that, and says whether to ask again soon.
func (c *Cache) acquire(k key, mayDraw bool, payer limits.Payer) (found *entry, soon bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.mayUse(k, payer.Address()) {
		return nil, false
	}
	if i := slices.IndexFunc(c.entries, func(e *entry) bool { return e.key == k }); i >= 0 {
		c.entries[i].users[payer.Address()]++
		return c.entries[i], false
	}
	switch {
	case time.Until(c.rested) > drawingBurst*drawingShare || payer.Check(limits.DrawSprites) != nil:
		return nil, false
	case c.drawing || !mayDraw:
		return nil, true
	case !c.makeRoom(k.isBackground()):
		return nil, false
	}
	payer.Owe(limits.DrawSprites, 1+k.pixels()/1e6)
	c.drawing = true
	go c.add(k)
	return nil, true
}

func (c *Cache) mayUse(k key, address *limits.Usage) bool {
	if address == nil || k.isBackground() {
		return true
	}
	others := 0
	for _, e := range c.entries {
		if !e.isBackground() && e.key != k && e.users[address] > 0 {
			others++
		}
	}
	return others < sizesPerAddress
}

// release takes the payer that acquire was given.
func (c *Cache) release(e *entry, payer limits.Payer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.users[payer.Address()]--
	if e.users[payer.Address()] == 0 {
		delete(e.users, payer.Address())
	}
	i := slices.Index(c.entries, e)
	c.entries = append(slices.Delete(c.entries, i, i+1), e)
}

// makeRoom drops the entries that have been idle longest. Dropping one in use would free nothing.
func (c *Cache) makeRoom(background bool) bool {
	for c.isFull(background) {
		i := slices.IndexFunc(c.entries, func(e *entry) bool { return e.isBackground() == background && len(e.users) == 0 })
		if i < 0 {
			return false
		}
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	return true
}

func (c *Cache) isFull(background bool) bool {
	bytes, entries := sheetBytes, cacheEntries
	if background {
		bytes = backgroundBytes
	}
	for _, e := range c.entries {
		if e.isBackground() == background {
			bytes, entries = bytes-e.bytes, entries-1
		}
	}
	return bytes <= 0 || entries <= 0
}

func (c *Cache) add(k key) {
	began := time.Now()
	e := &entry{key: k, images: c.draw(k), bytes: len(k.description), users: map[*limits.Usage]int{}}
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
	c.entries, c.drawing = append(c.entries, e), false
}

func (c *Cache) draw(k key) []*atlas.Image {
	defer func() { c.logPanic(caught(recover())) }()
	if k.isBackground() {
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

type artPanic struct {
	value any
	stack string
}

// caught must be called by the function that recovered, while the stack still has the game's lines.
func caught(value any) *artPanic {
	if value == nil {
		return nil
	}
	return &artPanic{value, string(debug.Stack())}
}

// Failure describes the last panic of a game's art, if there was one.
func (c *Cache) Failure() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.failure == nil {
		return nil
	}
	return fmt.Errorf("the game's art failed, so it was drawn in cells: %v\n%s", c.failure.value, c.failure.stack)
}

func (c *Cache) logPanic(p *artPanic) {
	if p == nil {
		return
	}
	c.mu.Lock()
	c.failure = p
	c.mu.Unlock()
	if c.Log != nil {
		c.Log.Error("a game's art failed, so it is drawn in cells", "panic", p.value, "stack", p.stack)
	}
}

func (k key) isBackground() bool { return k.size != image.Point{} }

func (k key) pixels() int {
	all, _ := area(k.art)
	return k.size.X*k.size.Y + int(all*k.scale.X*k.scale.Y)
}
