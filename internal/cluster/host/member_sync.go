package host

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/engine"
)

// maxMissed is the number of member syncs after which a connection counts as dropped.
const maxMissed = 10

func (h *Host) syncMembers(_ context.Context, sync wire.MemberSync) (answer wire.MemberSyncReply, _ error) {
	for data := sync.Members; len(data) > 0; {
		status, rest, err := wire.ReadMemberStatus(data)
		if err != nil {
			return answer, err
		}
		data = rest
		p := h.proxy(wire.Connection{Edge: sync.Edge, Number: status.Last.Number})
		place, l := h.placeOf(p)
		if l == nil {
			answer.Unknown = append(answer.Unknown, status.Last.Number)
			continue
		}
		if !l.mayRun() && !slices.Contains(answer.Stalled, l.name) {
			answer.Stalled = append(answer.Stalled, l.name)
		}
		if p.misplaced(status, place) && !l.frozen.Load() {
			p.member.RepeatEntered()
		}
		p.missed.Store(0)
		p.delay.Store(int64(sync.Delay))
		p.member.Silence(time.Unix(status.SilentUntil, 0))
		h.Input(sync.Edge, status.Last)
	}
	return answer, nil
}

// placeOf returns no lease for a proxy that is nil, or in no room.
func (h *Host) placeOf(p *proxy) (engine.Place, *roomLease) {
	if p == nil {
		return engine.Place{}, nil
	}
	place := p.member.Place()
	return place, h.lease(place.Room)
}

// misplaced reports whether an edge has had the connection's place wrong twice running.
func (p *proxy) misplaced(status wire.MemberStatus, place engine.Place) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	differs := status.Last.Epoch != place.InputEpoch || status.Seat != place.Seat
	twice := differs && p.differed
	p.differed = differs && !twice
	return twice
}

// dropMissing ends the proxies of edges that have gone, and those in no room. Nobody
// is missed while this node may be the one that is cut off.
func (h *Host) dropMissing() {
	for _, each := range h.proxies.Range {
		p := each.(*proxy)
		h.replacing.Lock()
		if _, l := h.placeOf(p); (l == nil || l.valid()) && p.missed.Add(1) > maxMissed {
			h.endProxy(p, wire.Departure{EdgeStops: true})
		}
		h.replacing.Unlock()
	}
}
