package arcade

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/replay/highlight"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// The bounds on the pictures that are kept.
const (
	maxPictures     = 256
	maxPictureBytes = 4 << 20
)

// A pictureCache has the files that were last asked for. Its zero value is empty.
type pictureCache struct {
	mu    sync.Mutex
	files *simplelru.LRU[[sha256.Size]byte, []byte]
	bytes int
}

func (c *pictureCache) get(key [sha256.Size]byte) (file []byte, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.files == nil {
		return nil, false
	}
	return c.files.Get(key)
}

// put is for a key that the cache does not have.
func (c *pictureCache) put(key [sha256.Size]byte, file []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.files == nil {
		c.files, _ = simplelru.NewLRU(maxPictures, func(_ [sha256.Size]byte, gone []byte) { c.bytes -= len(gone) }) // the size is valid
	}
	c.files.Add(key, file)
	c.bytes += len(file)
	for c.bytes > maxPictureBytes {
		c.files.RemoveOldest()
	}
}

// Picture returns an image file, which the caller must not change. The key must have all that the image
// shows, so that one with a name that has since gone is never found again. Unless the file is kept
// from before, it is paid for and drawn in its turn.
func (a *Arcade) Picture(ctx context.Context, payer limits.Payer, cost limits.Cost, key string, draw func() ([]byte, error)) (file []byte, err error) {
	hash := sha256.Sum256([]byte(key))
	if kept, found := a.pictures.get(hash); found {
		return kept, nil
	}
	if err := payer.Check(cost); err != nil {
		return nil, err
	}
	done, err := a.takeTurn(ctx, "pictures")
	if err != nil {
		return nil, err
	}
	defer done()
	if kept, found := a.pictures.get(hash); found {
		return kept, nil // someone whose turn came first has drawn it
	}
	if err := payer.Spend(cost); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // drawing runs a game's own code
			a.Log.Error("a picture could not be drawn", "panic", cause, "stack", string(debug.Stack()))
			err = refusal.New("damaged", "That picture cannot be drawn.")
		}
	}()
	file, err = draw()
	switch {
	case err == nil:
		a.pictures.put(hash, file)
	case refusal.Code(err) == "":
		err = refusal.New("damaged", "That picture cannot be drawn: %v.", err)
	}
	return file, err
}

// ReplayGIF returns the best moment of a replay, with its accounts' present names.
func (a *Arcade) ReplayGIF(ctx context.Context, addr netip.Addr, payer limits.Payer, id string) ([]byte, error) {
	id = strings.ToLower(id)
	names, err := a.ReplayNames(ctx, id)
	if err != nil {
		return nil, err
	}
	file, err := a.Picture(ctx, payer, limits.DrawGIF, fmt.Sprintf("gif %s %#v", id, names), func() ([]byte, error) {
		recorded, release, err := a.OpenReplay(ctx, addr, payer, id)
		if err != nil {
			return nil, err
		}
		defer release()
		return highlight.GIF(recorded.Named(names), a.Hub.Games(), a.Name)
	})
	if err != nil {
		return nil, err
	}
	return file, payer.Spend(limits.ReplayKilobyte.Times(len(file) >> 10))
}
