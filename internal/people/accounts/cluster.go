package accounts

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/online"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// These keep a message below the largest that NATS takes.
const maxDebtors, maxChanges = 500, 100

// orders reach the connections of every node.
type orders struct {
	changes  func([]change)
	debts    func([]debtor)
	signedUp func(signUp)
	dismiss  func(dismissal)
	changed  func(id int64)
	notify   func(notice)
}

type debtor struct {
	ID    int64
	Debts limits.Debts
}

func (d *Directory) declareOrders() {
	d.orders = orders{
		changes: online.Others(d.Elsewhere, "changes", func(changes []change) {
			for _, c := range changes {
				d.hearChange(c)
			}
		}),
		debts: online.Others(d.Elsewhere, "debts", func(debtors []debtor) {
			for _, each := range debtors {
				d.standIn(each.ID).Usage.Charge(each.Debts)
			}
		}),
		signedUp: online.Others(d.Elsewhere, "signed-up", func(s signUp) { go d.ignoreAsBefore(context.Background(), s) }),
		dismiss:  online.Everywhere(d.Elsewhere, "dismiss", d.dismissHere),
		changed:  online.Everywhere(d.Elsewhere, "changed", d.changedHere),
		notify:   online.Everywhere(d.Elsewhere, "notify", d.notifyHere),
	}
}

// Start joins the directory to those of the other nodes, once every order has been
// declared. It calls missed, which must not wait, when the node may have missed one.
func (d *Directory) Start(missed func()) error {
	if d.Elsewhere == nil {
		return nil
	}
	if d.node.Self.Home {
		if err := cluster.Serve(d.node, claimTopic, d.grantName); err != nil {
			return err
		}
	}
	return d.Elsewhere.Start(online.Hooks{Here: d.here, Arrived: d.arrived, Tick: d.tick, Missed: func() {
		d.mu.Lock()
		for _, r := range d.records {
			r.loaded = r.Guest()
		}
		d.mu.Unlock()
		missed()
	}})
}

func (d *Directory) here(people map[int64]online.Entry) {
	connections := d.Everyone()
	// The newest connection speaks for a person, so that an entry changes only with them.
	slices.SortFunc(connections, func(a, b *Presence) int { return int(b.ID - a.ID) })
	for _, p := range connections {
		person := p.Person()
		other, known := people[person.ID]
		people[person.ID] = online.Entry{Person: person, Addr: p.Arrival().Addr, Onlooker: p.Onlooker.Load() && (!known || other.Onlooker)}
	}
}

// arrived keeps addresses on the home, which counts short rounds against them.
func (d *Directory) arrived(entry online.Entry) {
	if d.node.Self.Home {
		r := d.standIn(entry.ID)
		d.mu.Lock()
		defer d.mu.Unlock()
		r.addr = entry.Addr
	}
}

// tick tells the other nodes what they lack of the records.
func (d *Directory) tick(again bool) {
	if !d.node.HomeInReach() || !d.node.Connected() || d.store.Health() != nil {
		d.troubledAt = time.Now()
	}
	var storedBefore time.Time
	if time.Since(d.troubledAt) > linger {
		storedBefore = time.Now().Add(-linger)
	}
	d.mu.Lock()
	records := slices.Collect(maps.Values(d.records))
	d.mu.Unlock()
	var changes []change
	var debtors []debtor
	for _, r := range records {
		changes = append(changes, r.review(storedBefore, again)...)
		// No other node needs the usage of someone who is only here, until they go there or leave.
		if r.Guest() || len(d.Connections(r.ID)) > 0 && !d.isElsewhere(r.ID) {
			continue
		}
		if debts := r.Usage.Untold(); debts != nil {
			debtors = append(debtors, debtor{r.ID, debts})
		}
	}
	for part := range slices.Chunk(changes, maxChanges) {
		d.orders.changes(part)
	}
	for part := range slices.Chunk(debtors, maxDebtors) {
		d.orders.debts(part)
	}
}

func (d *Directory) isElsewhere(id int64) bool {
	_, nodes := d.Elsewhere.Find(id)
	return len(nodes) > 0
}

// Refresh holds a connection to its account as it is stored now, after orders were
// missed. After an error, it is to be tried again.
func (d *Directory) Refresh(ctx context.Context, p *Presence) (err error) {
	was := p.identity.Load()
	if was.record.Guest() {
		return nil
	}
	var account store.Account
	credential, _ := was.arrival.credential()
	if was.device != 0 {
		account, err = d.store.Find(ctx, credential)
	} else {
		account, err = d.store.ByID(ctx, was.record.ID)
	}
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return refusal.FromStore(d.log, err)
	case p.Record() != was.record: // it has signed in anew
	case err != nil || account.ID != was.record.ID:
		p.Dismiss("unlinked", "This device is no longer part of the account, or the account is gone.")
	default:
		d.Record(account)
		if account.Name != p.Person().Name {
			d.hub.Rename(account.ID, account.Name)
		}
	}
	return nil
}
