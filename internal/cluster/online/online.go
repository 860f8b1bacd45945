package online

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
)

const (
	// stepEvery is how often a node looks for changes that nobody told it of.
	stepEvery = 200 * time.Millisecond
	// leastGap bounds the steps while many come and go.
	leastGap = 20 * time.Millisecond
	// catchUpAgain is the wait after the home has not answered.
	catchUpAgain = 500 * time.Millisecond
)

// Peers is the [accounts.Peers], the [notices.Peers] and the [moderation.Peers] of an edge or the home.
type Peers struct {
	*people
	*records
	*guests
	*keyLists
	orders *orders
	node   *cluster.Node
	wake   chan struct{}
	missed chan struct{}
	// storeHealth is nil while the home stores what it is given.
	storeHealth func() error
}

// Open returns peers that have the lists. Give them to a directory and a moderator, and then call [Peers.Start].
func Open(node *cluster.Node, storeHealth func() error) (*Peers, error) {
	p := &Peers{node: node, guests: newGuests(node), keyLists: &keyLists{node: node}, wake: make(chan struct{}, 1), missed: make(chan struct{}, 1), storeHealth: storeHealth}
	p.orders = newOrders(node, func() { retry.Signal(p.missed) })
	var err error
	if p.people, err = openPeople(node, p.wake); err != nil {
		return nil, err
	}
	p.records, err = openRecords(node, p.wake)
	return p, err
}

// Start shares this node's people and obeys the others' orders, until the node closes.
func (p *Peers) Start(directory *accounts.Directory, dispatcher *notices.Dispatcher, moderator *moderation.Moderator) error {
	life := p.node.Life()
	obey(p.orders, wire.SignUp, func(s accounts.SignUp) { go directory.SignUpHere(life, s) })
	obey(p.orders, wire.Dismiss, directory.DismissHere)
	obey(p.orders, wire.DevicesChanged, directory.DevicesChangedHere)
	obey(p.orders, wire.Notify, dispatcher.DeliverHere)
	obey(p.orders, wire.Enforce, func(s moderation.Sanctioned) { go moderator.EnforceHere(s) })
	obey(p.orders, wire.Moderate, moderator.UpdateHere)
	obey(p.orders, wire.Charge, func(spent spendings) { charge(directory, spent) })
	err := errors.Join(p.orders.start(), p.serveKeys(), p.serveNames(),
		cluster.Serve(p.node, wire.AwaitObeyed, func(ctx context.Context, sent wire.Sent) (wire.None, error) {
			return wire.None{}, p.awaitReceived(ctx, sent, directory)
		}))
	if err != nil {
		return err
	}
	go p.run(directory)
	go p.catchUp(directory, moderator)
	return nil
}

func (p *Peers) run(directory *accounts.Directory) {
	retry.Every(p.node.Life(), leastGap, func() {
		p.syncPeople(directory)
		p.applyChanges(directory)
		p.expireChanges(p.node.HomeInReach() && p.node.Connected() && p.storeHealth() == nil)
		p.shareSpending(directory)
		select {
		case <-p.wake:
		case <-time.After(stepEvery - leastGap):
		}
	})
}

// catchUp holds every connection to what is stored, each time that an order may have been missed.
func (p *Peers) catchUp(directory *accounts.Directory, moderator *moderation.Moderator) {
	for life := p.node.Life(); ; {
		select {
		case <-life.Done():
			return
		case <-p.missed:
		}
		directory.MarkStale()
		if moderator.CatchUp(life) != nil && retry.Sleep(life, catchUpAgain) {
			retry.Signal(p.missed)
		}
	}
}

// SignUp is an order.
func (p *Peers) SignUp(s accounts.SignUp) { give(p.orders, wire.SignUp, s) }

// Dismiss is an order.
func (p *Peers) Dismiss(d accounts.Dismissal) { give(p.orders, wire.Dismiss, d) }

// DevicesChanged is an order.
func (p *Peers) DevicesChanged(id int64) { give(p.orders, wire.DevicesChanged, id) }

// Notify is an order.
func (p *Peers) Notify(n notices.Notice) { give(p.orders, wire.Notify, n) }

// Enforce is an order.
func (p *Peers) Enforce(s moderation.Sanctioned) { give(p.orders, wire.Enforce, s) }

// SendUpdate is an order.
func (p *Peers) SendUpdate(u moderation.Update) { give(p.orders, wire.Moderate, u) }

// CutOff reports whether NATS is away.
func (p *Peers) CutOff() bool { return !p.node.Connected() }

// Caveat says if an order has reached no other node.
func (p *Peers) Caveat() string {
	if p.CutOff() {
		return fmt.Sprintf(" (NATS is away, so this reached only the node %s.)", p.node.Self.Name)
	}
	return ""
}
