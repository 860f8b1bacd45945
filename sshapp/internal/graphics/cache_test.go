package graphics

import (
	"crypto/rand"
	"fmt"
	"image"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/atlas"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

func artOf(draw func(*image.RGBA)) *sim.Art {
	return &sim.Art{
		Sheets:     []sim.Sheet{{Frames: 1, Width: sim.Pixel, Height: sim.Pixel, Draw: func(picture *image.RGBA, _ int) { draw(picture) }}},
		Background: func(picture *image.RGBA, _ string) { draw(picture) },
	}
}

func backgroundOf(art *sim.Art, n int) key {
	return key{art: art, description: fmt.Sprint(n), size: image.Pt(1, 1)}
}

// fetch asks as a screen does, until it has the entry or is refused.
func (c *Cache) fetch(k key, payer limits.Payer) *entry {
	for {
		found, soon := c.acquire(k, true, payer)
		if !soon {
			return found
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func TestSheetsAreDrawnOnceAndNobodyWaitsForThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Cache
		drawings, began := 0, time.Now()
		k := key{scale: atlas.Scale{X: 9, Y: 9}, art: artOf(func(*image.RGBA) {
			drawings++
			time.Sleep(time.Second)
		})}
		for range 100 {
			if found, soon := c.acquire(k, true, limits.Payer{}); found != nil || !soon || time.Since(began) > 0 {
				t.Fatalf("got %v, %v after %v", found, soon, time.Since(began))
			}
		}
		first := c.fetch(k, limits.Payer{})
		c.release(first, limits.Payer{})
		if c.fetch(k, limits.Payer{}) != first || drawings != 1 {
			t.Errorf("drawn %d times", drawings)
		}
	})
}

func TestTheCacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Cache
		art := artOf(func(*image.RGBA) {})
		large := func(n int) key {
			return key{art: art, description: fmt.Sprint(n, strings.Repeat(" ", backgroundBytes/4)), size: image.Pt(1, 1)}
		}
		kept := c.fetch(backgroundOf(art, -1), limits.Payer{})
		for n := range 2 * cacheEntries {
			c.release(c.fetch(backgroundOf(art, n), limits.Payer{}), limits.Payer{})
		}
		if len(c.entries) > cacheEntries || c.fetch(kept.key, limits.Payer{}) != kept {
			t.Errorf("%d entries, or the one in use has gone", len(c.entries))
		}
		held := 0
		for held < 10 && c.fetch(large(held), limits.Payer{}) != nil {
			held++
		}
		if held != 4 {
			t.Errorf("%d quarters of the cache are in use", held)
		}
	})
}

func TestNobodyCanKeepTheServerDrawing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const length = time.Hour
		run := func(each time.Duration, payer func() limits.Payer) (drawings int) {
			var c Cache
			art := artOf(func(*image.RGBA) { time.Sleep(each) })
			for began := time.Now(); time.Since(began) < length; time.Sleep(time.Second) {
				by := payer()
				if e := c.fetch(backgroundOf(art, drawings), by); e != nil {
					c.release(e, by)
					drawings++
				}
			}
			return drawings
		}
		if n := run(time.Second, func() limits.Payer { return limits.Payer{} }); time.Duration(n-1)*time.Second > drawingBurst+length/drawingShare {
			t.Errorf("many addresses had the server draw for %d s in an hour", n)
		}
		addresses := limits.Addresses{Max: 64}
		if n := run(0, func() limits.Payer { return addresses.Guest(netip.MustParseAddr("192.0.2.1"), new(limits.Usage)) }); n > 1500 || n < 100 {
			t.Errorf("one address had %d backgrounds drawn in an hour", n)
		}
		time.Sleep(length) // for the address to be forgotten
	})
}

func TestArtThatPanicsIsLoggedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		c, reason := Cache{Log: slog.New(slog.NewTextHandler(&log, nil))}, rand.Text()
		k := backgroundOf(artOf(func(*image.RGBA) { panic(reason) }), 0)
		if images := len(c.fetch(k, limits.Payer{}).images) + len(c.fetch(k, limits.Payer{}).images); images > 0 || strings.Count(log.String(), reason) != 1 {
			t.Errorf("%d images, and the log has %q", images, &log)
		}
	})
}

func TestEverySizeIsBounded(t *testing.T) {
	huge := sim.Sheet{Frames: sim.MaxFrames, Width: sim.MaxFrameSize, Height: sim.MaxFrameSize}
	for _, art := range []*sim.Art{tanks.Game().Art, snakes.Game().Art, {Sheets: []sim.Sheet{huge}}, {}} {
		scale := largestScale(art)
		all, largest := area(art)
		if scale < 10 || scale > maxScale || all*scale*scale > maxArtPixels || largest*scale*scale > maxSheetPixels {
			t.Errorf("%v board pixels may be drawn at %v", all, scale)
		}
	}
	stage := Stage{Pixels: image.Pt(58, 40), Board: image.Rect(0, 0, 232, 80)}
	if size, _ := stage.background(usableCells.Max); size.X*size.Y > maxBackgroundPixels {
		t.Errorf("a background of %v", size)
	}
}

func TestAnAddressUsesOnlySoManySizes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Cache
		art, addresses := artOf(func(*image.RGBA) {}), limits.Addresses{Max: 64}
		size := func(n int) key { return key{art: art, scale: atlas.Scale{X: float64(4 + n), Y: 4}} }
		one, other := addresses.Guest(netip.MustParseAddr("192.0.2.1"), nil), addresses.Guest(netip.MustParseAddr("192.0.2.2"), nil)
		var last *entry
		for n := range sizesPerAddress {
			last = c.fetch(size(n), one)
		}
		if c.fetch(size(9), one) != nil || c.fetch(size(9), other) == nil || c.fetch(size(9), one) != nil {
			t.Error("the limit is not each address's own")
		}
		if c.fetch(size(0), one) == nil {
			t.Error("a neighbour with the same size was refused")
		}
		c.release(last, one)
		if c.fetch(size(9), one) == nil {
			t.Error("a size that was given back still counts")
		}
		c.entries[0].bytes = sheetBytes
		if c.fetch(size(10), other) != nil || c.fetch(backgroundOf(art, 0), one) == nil {
			t.Error("a cache that is full of sheets must refuse sheets, and only those")
		}
		time.Sleep(time.Hour) // for the addresses to be forgotten
	})
}

func placeBadly([]sim.Sprite, *sim.Scene, sim.Mode) []sim.Sprite { panic("a flaw") }

func TestAPanicIsReportedWithTheGamesOwnLines(t *testing.T) {
	var log strings.Builder
	var contents Contents
	contents.Fill(&sim.Art{Place: placeBadly}, new(sim.Scene), sim.Mode{})
	s := Screen{Cache: &Cache{Log: slog.New(slog.NewTextHandler(&log, nil))}}
	s.Load(new(screen.Display), &contents, Stage{})
	if !strings.Contains(log.String(), "placeBadly") || !strings.Contains(fmt.Sprint(s.Cache.Failure()), "placeBadly") {
		t.Errorf("the log has %q, and the failure is %v", &log, s.Cache.Failure())
	}
}
