package notices

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Peers are the dispatchers of a server's other processes.
type Peers interface {
	// Notify has them call [Dispatcher.DeliverHere], at most once. It never blocks.
	Notify(Notice)
}

// NoPeers is the [Peers] of a server that is one process.
type NoPeers struct{}

// Notify does nothing.
func (NoPeers) Notify(Notice) {}

// A process passes on so many of each kind that is for those who are alone, and then one in each interval.
const passingBurst, passingEvery = 12, 5 * time.Second

// A Dispatcher delivers the notices of one process. Any goroutine may use it, but none that holds a room's lock.
type Dispatcher struct {
	people *accounts.Directory
	peers  Peers
	// passing has a limit for each kind that is only for those who are alone. A busy server needs none of them.
	passing map[Kind]*rate.Limiter

	// mu is never held over a call to a room or the directory.
	mu        sync.Mutex
	sinks     []Sink
	listeners map[*accounts.Presence]*listener
	waiters   map[*Waiter]struct{}
	// calls and offers still stand, the oldest first.
	calls, offers []pending
}

// New returns a dispatcher.
func New(people *accounts.Directory, peers Peers) *Dispatcher {
	passing := map[Kind]*rate.Limiter{}
	for kind, rule := range rules {
		if rule.alone {
			passing[kind] = rate.NewLimiter(rate.Every(passingEvery), passingBurst)
		}
	}
	return &Dispatcher{
		people: people, peers: peers, passing: passing,
		listeners: map[*accounts.Presence]*listener{}, waiters: map[*Waiter]struct{}{},
	}
}

// Post delivers a notice of the server's own making, on every node and to the sinks.
func (d *Dispatcher) Post(n Notice) {
	if !d.isWithheld(n) {
		d.DeliverHere(n)
		d.peers.Notify(n)
	}
}

// Check says why a connection could not send a notice of a kind now, with the code "muted" or "rate_limited".
func Check(p *accounts.Presence, payer limits.Payer, kind Kind) error {
	if p.Mute().InForce() {
		return refusal.New("muted", "Not sent: you are muted.")
	}
	return payer.Check(rules[kind].cost)
}

// Pay is [Check] that also takes the price.
func Pay(p *accounts.Presence, payer limits.Payer, kind Kind) error {
	if err := Check(p, payer, kind); err != nil {
		return err
	}
	return payer.Spend(rules[kind].cost)
}

// Send is Post for a notice that a connection causes and pays for. It refuses as [Check] does.
func (d *Dispatcher) Send(p *accounts.Presence, payer limits.Payer, n Notice) error {
	if err := Pay(p, payer, n.Kind); err != nil {
		return err
	}
	n.From = p.Person()
	if n.Kind == Call || rules[n.Kind].alone {
		n.HiddenFrom = p.Record().IgnoredIDs()
	}
	d.Post(n)
	return nil
}

// DeliverHere delivers a notice to this process's part of its audience.
func (d *Dispatcher) DeliverHere(n Notice) {
	if n.isNews() {
		d.sink(n)
	}
	rule, optional := rules[n.Kind]
	if !optional {
		accounts.Notify(d.people.Among(n.To), string(n.Kind), n.Text)
		return
	}
	if n.Kind == Call || n.Kind == Playing {
		d.noteCall(n)
	}
	if n.Offer.ID != 0 {
		d.noteOffer(n)
	}
	if n.Kind == Call || n.Kind.IsOffer() {
		d.wake(n)
	}
	if n.Text == "" || rule.alone && !d.passing[n.Kind].Allow() {
		return
	}
	for _, p := range d.people.Among(n.To) {
		d.Show(p, n)
	}
}
