package room

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/sim"
)

// Events and inputs arrive at most once. So twice a second an edge tells each host
// who it has there, and both mend whatever differs.
const (
	rollTopic = "roll"
	rollEvery = 500 * time.Millisecond
	// Members are told after noticeAfter that their room is silent, and go to the lobby after giveUpAfter.
	noticeAfter = 750 * time.Millisecond
	giveUpAfter = 30 * time.Second
)

var errRoomLost = refuse("unavailable", "The room was lost with the part of the server that ran it. Your kills and deaths are kept.")

type roll struct {
	Edge string
	// Members has an [attendance] for each. JSON is slow for so many.
	Members []byte
	// Delay is the round trip of the last roll call.
	Delay time.Duration
}

type rollReply struct {
	Unknown []uint64
	// Stalled rooms are standing still, since their leases have run out.
	Stalled []string
}

func (v *mirror) attendance() (members []attendance) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, m := range v.members {
		m.mu.Lock()
		r := m.remote
		input := sentInput{number: r.number, stint: r.stint, latency: m.Latency(), input: r.input, active: m.active.Swap(false)}
		members = append(members, attendance{r.seat, m.who.silentUntil.Load(), input})
		m.mu.Unlock()
	}
	return members
}

func (e *edge) callRolls() {
	byHost := map[string][]*mirror{}
	for _, v := range e.mirrors.Range {
		host := v.(*mirror).hostID()
		byHost[host] = append(byHost[host], v.(*mirror))
	}
	for host, mirrors := range byHost {
		if _, busy := e.calling.LoadOrStore(host, true); !busy {
			e.node.workers.Go(func() {
				defer e.calling.Delete(host)
				e.callRoll(host, mirrors)
			})
		}
	}
}

func (e *edge) callRoll(host string, mirrors []*mirror) {
	n := e.node
	question := roll{Edge: n.Self.ID}
	if delay, known := e.delays.Load(host); known && host != n.Self.ID {
		question.Delay = delay.(time.Duration)
	}
	for _, v := range mirrors {
		for _, a := range v.attendance() {
			question.Members = a.appendTo(question.Members)
		}
	}
	e.releaseInputs() // or the call's would overtake them, and they would be dropped as old
	ctx, cancel := context.WithTimeout(n.life, attemptTime)
	defer cancel()
	began := time.Now()
	answer, err := cluster.Call[roll, rollReply](ctx, n.Node, host, rollTopic, question)
	if err != nil {
		e.delays.Delete(host)
	} else if took := time.Since(began); question.Delay == 0 || took < question.Delay {
		e.delays.Store(host, took)
	} else {
		e.delays.Store(host, question.Delay+(took-question.Delay)/16) // a slow answer is mostly a busy host
	}
	for _, v := range mirrors {
		strays, anyUnknown := v.noteUnknown(answer.Unknown, err == nil)
		v.noteSilence(err != nil || slices.Contains(answer.Stalled, v.name), began)
		if (err != nil || anyUnknown) && v.mending.CompareAndSwap(false, true) {
			n.workers.Go(func() {
				defer v.mending.Store(false)
				v.mend(host, err == nil, strays)
			})
		}
	}
}

// noteUnknown returns the members whom the host has not known twice running. The
// first time, word of their leaving may still be on its way.
func (v *mirror) noteUnknown(unknown []uint64, answered bool) (strays []*Member, anyUnknown bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, m := range v.members {
		m.mu.Lock()
		if r := m.remote; slices.Contains(unknown, r.number) {
			r.missed, anyUnknown = r.missed+1, true
			if r.missed > 1 {
				strays = append(strays, m)
			}
		} else if answered {
			r.missed = 0
		}
		m.mu.Unlock()
	}
	return strays, anyUnknown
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
	for _, m := range v.members {
		if line != "" {
			m.Send(Event{Kind: Notice, Code: "unavailable", Text: line})
		}
	}
}

// mend finds out who runs the room now, which may make a host take it over. Members
// whom that host has lost sight of ask for their places again.
func (v *mirror) mend(host string, answered bool, strays []*Member) {
	e, n := v.edge, v.edge.node
	at := host
	if !answered {
		at = n.chooseHost([]string{host})
	}
	ctx, cancel := context.WithTimeout(n.life, findTime)
	defer cancel()
	v.mu.Lock()
	members, epoch := slices.Clone(v.members), v.epoch
	if !n.Connected() && !v.silentSince.IsZero() {
		v.silentSince = time.Now().Add(-noticeAfter) // nobody gives up while NATS is away
	}
	overdue := !v.silentSince.IsZero() && time.Since(v.silentSince) > giveUpAfter
	v.mu.Unlock()

	answer, err := n.callRoom(ctx, at, func() call { return call{Room: v.name} })
	switch {
	case err != nil && overdue:
		v.giveUp(members, err)
	case err != nil:
	case answer.Gone && (!answered || len(strays) > 0):
		v.giveUp(members, errRoomLost)
	case answer.Gone:
	case answer.host != host:
		v.mu.Lock()
		if v.epoch == epoch {
			v.follow(answer.host, epoch)
		}
		v.mu.Unlock()
		v.askForKey()
	default:
		for _, m := range strays {
			if err := e.resume(m, v); err != nil && err != error(errUnreachable) { //nolint:errorlint // it is never wrapped
				v.giveUp([]*Member{m}, err)
			}
		}
	}
}

func (e *edge) resume(m *Member, v *mirror) error {
	m.mu.Lock()
	r := m.remote
	request := Request{Room: v.name, IfNew: true, Watch: r.seat == sim.Nobody && !r.queued, Queue: true, Side: r.request.Side, Origin: r.request.Origin}
	game, here := r.info.Game, r.mirror == v && r.missed > 0
	m.mu.Unlock()
	if !here {
		return nil
	}
	request.Options.Game = game.Name
	return e.join(m, request, game, true)
}

func (v *mirror) giveUp(members []*Member, why error) {
	h := v.edge.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, m := range members {
		if m.remote.mirror == v {
			m.toLobby("fault", why.Error())
		}
	}
}
