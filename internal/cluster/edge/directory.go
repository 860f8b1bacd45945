package edge

import (
	"strings"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/named"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Subscribe is [room.Registry.Subscribe]. Call it before Start.
func (e *Edge) Subscribe(hub func(room.HubEvent)) { e.hub = hub }

// Publish is [room.Registry.Publish]. The node where an event begins changes the named
// rooms that are closed, and each host those that it has open.
func (e *Edge) Publish(event room.HubEvent) {
	cluster.Broadcast(e.node.Node, wire.HubEvents, event)
	if change := event.KeptChange(); change != nil {
		e.changeClosed(change)
	}
	e.applyToRooms(event)
}

func (e *Edge) hear(_ string, event room.HubEvent) {
	e.hub(event)
	e.applyToRooms(event)
}

func (e *Edge) applyToRooms(event room.HubEvent) {
	if event.Renamed != nil {
		for _, l := range e.links.Range {
			l.(*link).rename(*event.Renamed)
		}
	}
	e.config.Host.Publish(event)
}

func (e *Edge) changeClosed(change func(*spec.Kept) bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.named.Change(func(name string) bool { return !e.node.Listings.Has(name) }, change)
}

// PutNamed takes the cluster's word for a named room. With nil, there is no such room.
func (e *Edge) PutNamed(name string, k *spec.Kept) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.named.Put(name, k)
}

// Rooms is [room.Directory.Rooms].
func (e *Edge) Rooms() (rooms []room.Info) {
	open := map[string]bool{}
	for _, l := range e.node.Listings.Open() {
		rooms, open[l.Info.Name] = append(rooms, e.Resolve(l.Info)), true
	}
	e.mu.Lock()
	for name, k := range e.named.Permanent() {
		if !open[name] {
			rooms = append(rooms, e.DescribeClosed(k))
		}
	}
	e.mu.Unlock()
	room.SortFullestFirst(rooms)
	return rooms
}

// AddPermanent is [room.Directory.AddPermanent].
func (e *Edge) AddPermanent(request room.Request) (spec.Options, error) {
	if err := e.Check(request); err != nil {
		return spec.Options{}, err
	}
	answer, err := router.Ask(e.node, router.FindTime, wire.AddPermanent, strings.ToLower(request.Room), request)
	return answer.Options, err
}

// RemovePermanent is [room.Directory.RemovePermanent].
func (e *Edge) RemovePermanent(name string) error {
	if name = strings.ToLower(name); !room.IsName(name) || room.IsMatchName(name) {
		return named.ErrNotPermanent(name)
	}
	_, err := router.Ask(e.node, router.FindTime, wire.RemovePermanent, name, wire.None{})
	return err
}

// Reserve is [room.Directory.Reserve].
func (e *Edge) Reserve(s spec.Room, players []int64) error {
	_, err := router.Ask(e.node, router.CallTime, wire.Reserve, s.Name, wire.Reservation{Room: s, Players: players})
	return err
}

// StartRound is [room.Directory.StartRound].
func (e *Edge) StartRound(name string, lastResult int64) {
	_, _ = router.Ask(e.node, router.CallTime, wire.StartRound, name, lastResult) // Rooms shows whether it was heard
}

// Release is [room.Directory.Release].
func (e *Edge) Release(name, reason string) {
	_, _ = router.Ask(e.node, router.CallTime, wire.Release, name, reason) // Rooms shows whether it was heard
}

// Seated is [room.Directory.Seated].
func (e *Edge) Seated(name string) (players []int64) {
	if l, open := e.node.Listings.Get(name); open && l.Info.Tournament != "" {
		for _, p := range l.Players {
			if p.At != (wire.Connection{}) {
				players = append(players, p.ID)
			}
		}
	}
	return players
}
