package arcade

import (
	"context"
	"net/netip"
	"strings"
	"sync"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// OpenReplay returns a replay with its accounts' present names. Its frames are shared with
// all who have it open here, and count as memory of the address until release is called.
func (a *Arcade) OpenReplay(ctx context.Context, addr netip.Addr, payer limits.Payer, id string) (_ *recording.Recording, release func(), err error) {
	id = strings.ToLower(id)
	shared, uncache, err := a.shareReplay(ctx, payer, id)
	if err != nil {
		return nil, nil, err
	}
	unhold, err := a.Answers.Hold(limits.Network(addr), shared, shared.Size())
	if err != nil {
		uncache()
		return nil, nil, err
	}
	release = func() {
		unhold()
		uncache()
	}
	names, err := a.ReplayNames(ctx, id)
	if err != nil {
		release()
		return nil, nil, err
	}
	return shared.Named(names), release, nil
}

// ReplayNames returns what the accounts in a replay are called now, by their numbers, or a refusal.
func (a *Arcade) ReplayNames(ctx context.Context, id string) (map[int]string, error) {
	names, err := a.Records.ReplayNames(ctx, id)
	if refusal.Code(err) == "" {
		err = store.Refusal(a.Log, err)
	}
	return names, err
}

func (a *Arcade) shareReplay(ctx context.Context, payer limits.Payer, id string) (shared *recording.Recording, release func(), err error) {
	r := a.viewed.Get(id)
	if r == nil {
		done, err := a.takeTurn(ctx, "replays")
		if err != nil {
			return nil, nil, err
		}
		defer done()
		if r, err = a.readReplay(ctx, payer, id); err != nil {
			return nil, nil, err
		}
	}
	shared, release = a.viewed.Put(id, r)
	return shared, release, nil
}

func (a *Arcade) readReplay(ctx context.Context, payer limits.Payer, id string) (*recording.Recording, error) {
	if r := a.viewed.Get(id); r != nil {
		return r, nil // someone whose turn came first has read it
	}
	if err := payer.Check(limits.ReplayKilobyte); err != nil {
		return nil, err
	}
	r, err := a.Records.Replay(ctx, id)
	if err == nil {
		payer.Owe(limits.ReplayKilobyte, int(r.Size()>>10))
	}
	return r, err
}

// A viewing is the one replay that a visit has open.
type viewing struct {
	mu      sync.Mutex
	release func()
	ended   bool
}

// replace releases the last one. Once the visit has ended, it releases the next one too.
func (w *viewing) replace(release func(), end bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.release != nil {
		w.release()
	}
	w.release, w.ended = release, w.ended || end
	if w.ended && release != nil {
		release()
	}
}

// WatchReplay is [Arcade.OpenReplay] until the visit watches another, stops, joins a room or ends.
func (v *Visit) WatchReplay(ctx context.Context, id string) (*recording.Recording, error) {
	r, release, err := v.Arcade.OpenReplay(ctx, v.Arrival().Addr, v.Payer(), id)
	if err == nil {
		v.viewing.replace(release, false)
	}
	return r, err
}

// StopWatching is for a front end that no longer shows a replay.
func (v *Visit) StopWatching() { v.viewing.replace(nil, false) }
