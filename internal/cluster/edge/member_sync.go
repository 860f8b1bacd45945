package edge

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
)

// Clients are told after noticeAfter that their room is silent, and go to the lobby after giveUpAfter.
const (
	noticeAfter = 750 * time.Millisecond
	giveUpAfter = 30 * time.Second
)

func (v *mirror) statuses() (members []wire.MemberStatus) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, l := range v.links {
		l.mu.Lock()
		last := l.onWire(room.Input{Input: l.input, Active: l.client.TakeActive()})
		members = append(members, wire.MemberStatus{Seat: l.seat, SilentUntil: l.silentUntil, Last: last})
		l.mu.Unlock()
	}
	return members
}

func (e *Edge) syncMembers() {
	byHost := map[string][]*mirror{}
	for _, v := range e.mirrors.Range {
		host := v.(*mirror).hostID()
		byHost[host] = append(byHost[host], v.(*mirror))
	}
	for host, mirrors := range byHost {
		if _, busy := e.syncing.LoadOrStore(host, true); !busy {
			e.workers.Go(func() {
				defer e.syncing.Delete(host)
				e.syncWith(host, mirrors)
			})
		}
	}
}

func (e *Edge) syncWith(host string, mirrors []*mirror) {
	n := e.node
	question := wire.MemberSync{Edge: n.Self.ID}
	if delay, known := e.delays.Load(host); known && host != n.Self.ID {
		question.Delay = delay.(time.Duration)
	}
	for _, v := range mirrors {
		for _, status := range v.statuses() {
			question.Members = status.Append(question.Members)
		}
	}
	e.releaseInputs() // or the call's would overtake them, and they would be dropped as old
	ctx, cancel := context.WithTimeout(n.Life, retry.AttemptTime)
	defer cancel()
	began := time.Now()
	answer, err := cluster.Call(ctx, n.Node, host, wire.SyncMembers, question)
	if err != nil {
		e.delays.Delete(host)
	} else if took := time.Since(began); question.Delay == 0 || took < question.Delay {
		e.delays.Store(host, took)
	} else {
		e.delays.Store(host, question.Delay+(took-question.Delay)/16) // a slow answer is mostly a busy host
	}
	for _, v := range mirrors {
		lost, anyUnknown := v.noteUnknown(answer.Unknown, err == nil)
		v.noteSilence(err != nil || slices.Contains(answer.Stalled, v.name), began)
		if (err != nil || anyUnknown) && v.reconciling.CompareAndSwap(false, true) {
			e.workers.Go(func() {
				defer v.reconciling.Store(false)
				v.reconcile(host, err == nil, lost)
			})
		}
	}
}

// noteUnknown returns the links that the host has not known twice running. The
// first time, word of their leaving may still be on its way.
func (v *mirror) noteUnknown(unknown []uint64, answered bool) (lost []*link, anyUnknown bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, l := range v.links {
		l.mu.Lock()
		if slices.Contains(unknown, l.number) {
			l.missed, anyUnknown = l.missed+1, true
			if l.missed > 1 {
				lost = append(lost, l)
			}
		} else if answered {
			l.missed = 0
		}
		l.mu.Unlock()
	}
	return lost, anyUnknown
}

func (v *mirror) noteSilence(silent bool, since time.Time) {
	v.mu.Lock()
	defer v.mu.Unlock()
	var line string
	switch {
	case !silent && v.told:
		line = "The room goes on."
		fallthrough
	case !silent:
		v.silentSince, v.told = time.Time{}, false
	case v.silentSince.IsZero():
		v.silentSince = since
	case !v.told && time.Since(v.silentSince) > noticeAfter:
		line, v.told = "The room has stopped: a part of the server is away. Your place is kept.", true
	}
	for _, l := range v.links {
		if line != "" {
			l.client.Send(room.Event{Kind: room.Notice, Code: "unavailable", Text: line})
		}
	}
}

// reconcile finds out who runs the room now, which may make a host take it over. Links
// that that host has lost sight of ask for their places again.
func (v *mirror) reconcile(host string, answered bool, lost []*link) {
	n := v.edge.node
	at := host
	if !answered {
		at = n.ChooseHost(host)
	}
	ctx, cancel := context.WithTimeout(n.Life, router.FindTime)
	defer cancel()
	v.mu.Lock()
	links, epoch := slices.Clone(v.links), v.epoch
	if !n.Connected() && !v.silentSince.IsZero() {
		v.silentSince = time.Now().Add(-noticeAfter) // nobody gives up while NATS is away
	}
	overdue := !v.silentSince.IsZero() && time.Since(v.silentSince) > giveUpAfter
	v.mu.Unlock()

	answer, err := router.Call(ctx, n, at, wire.FindRoom, func() wire.RoomCall[wire.None] { return wire.RoomCall[wire.None]{Room: v.name} })
	switch {
	case err != nil && overdue:
		v.giveUp(links, err)
	case err != nil:
	case answer.Gone && (!answered || len(lost) > 0):
		v.giveUp(links, errRoomLost)
	case answer.Gone:
	case answer.Host != host:
		v.mu.Lock()
		if v.epoch == epoch {
			v.follow(answer.Host, epoch)
		}
		v.mu.Unlock()
		v.askForKey()
	default:
		for _, l := range lost {
			if err := l.resume(v); err != nil && !errors.Is(err, router.ErrUnreachable) {
				v.giveUp([]*link{l}, err)
			}
		}
	}
}

func (v *mirror) giveUp(links []*link, why error) {
	v.edge.mu.Lock()
	defer v.edge.mu.Unlock()
	for _, l := range links {
		if l.mirror == v {
			l.toLobby("fault", why.Error())
		}
	}
}
