package notices

import (
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
)

const (
	// A connection is shown so many notices of one kind at once, whoever sends them, and then one in each interval.
	shownBurst, shownEvery = 6, 30 * time.Second
	// repeatAfter keeps someone who reconnects from being announced again.
	repeatAfter = 2 * time.Minute
	// retryEvery is how often a player who may not be disturbed is looked at again.
	retryEvery = time.Second
)

// A pending notice is worth showing until a time.
type pending struct {
	Notice
	until time.Time
}

// A listener is what the dispatcher knows of one connection. The dispatcher's lock guards it.
type listener struct {
	// arrived is set once the connection has shown itself to be a person's.
	arrived bool
	// seatedIn is the last room in which it asked for a seat.
	seatedIn string
	shown    map[Kind]*rate.Limiter
	// told has when it was lately shown each text that is not to be repeated.
	told map[string]time.Time
	// held has the latest of each kind that came during a match.
	held []pending
}

// with calls do under the lock, unless the connection has ended.
func (d *Dispatcher) with(p *accounts.Presence, do func(*listener)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p.Closed() {
		return
	}
	if d.listeners[p] == nil {
		d.listeners[p] = &listener{shown: map[Kind]*rate.Limiter{}, told: map[string]time.Time{}}
	}
	do(d.listeners[p])
}

// Show gives a notice to one connection of this process, whatever its audience, and to no sink. The rules of its kind apply.
func (d *Dispatcher) Show(p *accounts.Presence, n Notice) {
	d.show(p, pending{n, time.Now().Add(rules[n.Kind].keep)})
}

// show does so now, later or never.
func (d *Dispatcher) show(p *accounts.Presence, n pending) {
	rule := rules[n.Kind]
	if p.Person().Bot && !n.Kind.IsOffer() && !rule.answer || !n.WantedBy(p.Record()) || rule.alone && p.HasCompany() {
		return
	}
	info, inRoom := p.Room()
	if inRoom && p.Seated() && IsOpen(info) {
		n.Action = n.Action.fromOpenRoom()
	}
	if inRoom && info.Name == n.Action.Room && (rule.alone || n.Kind == Call && p.Seated()) {
		return
	}
	busy := IsBusy(p)
	d.with(p, func(l *listener) {
		switch {
		case rule.alone && !l.arrived:
		case busy && time.Now().Before(n.until):
			if len(l.held) == 0 {
				time.AfterFunc(retryEvery, func() { d.retry(p) })
			}
			l.held = append(slices.DeleteFunc(l.held, func(old pending) bool { return old.Kind == n.Kind }), n)
		case !busy && l.allows(n.Notice):
			p.Send(room.Event{Kind: room.Notice, Code: string(n.Kind), From: room.Party{Person: n.From}, Text: n.Text, Payload: n.Action})
		}
	})
}

func (l *listener) allows(n Notice) bool {
	maps.DeleteFunc(l.told, func(_ string, at time.Time) bool { return time.Since(at) >= repeatAfter })
	if l.shown[n.Kind] == nil {
		l.shown[n.Kind] = rate.NewLimiter(rate.Every(shownEvery), shownBurst)
	}
	if _, repeated := l.told[n.Text]; repeated || !l.shown[n.Kind].Allow() {
		return false
	}
	if rules[n.Kind].once {
		l.told[n.Text] = time.Now()
	}
	return true
}

// retry shows what was held for a connection, or holds it again.
func (d *Dispatcher) retry(p *accounts.Presence) {
	var held []pending
	d.with(p, func(l *listener) { held, l.held = l.held, nil })
	d.showLate(p, held)
}

func (d *Dispatcher) showLate(p *accounts.Presence, notices []pending) {
	for _, n := range notices {
		if d.stillHolds(p, n) {
			d.show(p, n)
		}
	}
}

// stillHolds reports false once a notice has expired or been answered, or its sender has left or been muted.
func (d *Dispatcher) stillHolds(p *accounts.Presence, n pending) bool {
	switch id := n.From.ID; {
	case !time.Now().Before(n.until), rules[n.Kind].live && !d.people.IsOnline(id):
		return false
	case n.Kind.IsOffer() && !slices.ContainsFunc(d.offersTo(p), func(open pending) bool { return open.Offer.ID == n.Offer.ID }):
		return false
	default:
		return id == 0 || rules[n.Kind].answer || !d.people.RecordByID(id).Mute().InForce()
	}
}

// IsBusy reports whether a connection's player is in a tournament's match or a rated round against people, on any connection.
func IsBusy(p *accounts.Presence) bool {
	info, _ := p.Room()
	held, _, seated := p.Held()
	return seated && held.Tournament != "" || p.Seated() && info.Tournament != "" || p.InRatedRound()
}
