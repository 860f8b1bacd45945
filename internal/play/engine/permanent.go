package engine

import (
	"strings"

	"github.com/hovershell/hovershell/internal/play/named"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// AddPermanent is [room.Directory.AddPermanent].
func (e *Engine) AddPermanent(request room.Request) (spec.Options, error) {
	game, err := e.GameFor(request)
	if err != nil {
		return spec.Options{}, err
	}
	name := strings.ToLower(request.Room)
	e.mu.Lock()
	defer e.mu.Unlock()
	r, k := e.rooms[name], e.named.Get(name)
	if name == "" || e.PublicGame(name) != nil || r != nil && r.kept == nil {
		return spec.Options{}, refusal.New("bad_room", "The name %q is one that the server gives out. Choose another.", name)
	}
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		k = r.kept
	} else if k == nil {
		k = &spec.Kept{Room: spec.Room{Name: name, ID: e.ids.next(), Options: spec.Defaults(game)}}
	}
	if err := e.setPermanent(k, true); err != nil {
		return spec.Options{}, err
	}
	if request.Options != (spec.Options{}) {
		k.Options = request.Options.Complete(game)
	}
	k.Room = e.Fit(k.Room)
	if r != nil {
		r.claimed, r.stored, r.panelStale = true, true, true
		r.hooks.Changed()
	}
	e.config.OnKeep(k.Clone())
	return k.Options, nil
}

// RemovePermanent is [room.Directory.RemovePermanent].
func (e *Engine) RemovePermanent(name string) error {
	name = strings.ToLower(name)
	e.mu.Lock()
	defer e.mu.Unlock()
	k := e.named.Permanent()[name]
	if k == nil {
		return named.ErrNotPermanent(name)
	}
	if r := e.rooms[name]; r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.panelStale = true
		r.hooks.Changed()
	}
	err := e.setPermanent(k, false)
	e.config.OnKeep(k.Clone())
	return err
}

func (r *Room) setPermanent(permanent bool) (string, error) {
	if err := r.engine.setPermanent(r.kept, permanent); err != nil {
		return "", err
	}
	r.stored = true
	if permanent {
		return "listed the room in the lobby for good", nil
	}
	return "took the room off the lobby's list", nil
}

func (e *Engine) setPermanent(k *spec.Kept, permanent bool) error {
	err := e.named.SetPermanent(k, permanent)
	k.Room = e.Fit(k.Room)
	return err
}
