package engine

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// Remember gives a new engine the named rooms that [Config.OnKeep] was told of.
func (e *Engine) Remember(rooms []spec.Kept) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, k := range rooms {
		e.named.Put(k.Name, &k)
	}
	e.named.ForgetExpired()
}

// PutNamed takes a peer's word for a named room, unless it is open here. With nil, there is no such room.
func (e *Engine) PutNamed(name string, k *spec.Kept) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.rooms[name] == nil {
		e.named.Put(name, k)
	}
}

// keep passes on a change to a named room, and counts as a use of it.
func (r *Room) keep() {
	r.panelStale = true
	if r.stored {
		r.kept.Used = time.Now()
		r.engine.config.OnKeep(r.kept.Clone())
		r.hooks.Changed()
	}
}

// changeKept calls change on every named room, under the lock that guards it.
func (e *Engine) changeKept(change func(*spec.Kept) (changed bool)) {
	e.named.Change(func(name string) bool { return e.rooms[name] == nil && e.config.Peers.ChangesClosed(name) }, change)
	e.eachRoom(func(r *Room) {
		r.panelStale = true
		if r.kept != nil && change(r.kept) {
			r.keep()
		}
	})
}

// appendLimited adds a value to a list, whose oldest give way past a limit.
func appendLimited[T comparable](list []T, value T, limit int) []T {
	list = append(slices.DeleteFunc(list, func(other T) bool { return other == value }), value)
	return slices.Delete(list, 0, max(0, len(list)-limit))
}
