package rooms

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/kept"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/seats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

const (
	// reconcileGap gathers the accounts of many rooms into one query.
	reconcileGap  = 250 * time.Millisecond
	reconcileTime = 30 * time.Second
)

// A reconciler takes the accounts that the database lacks out of the seats and the named rooms.
// They are left by a restore, or by a node that missed a merge or a deletion.
type reconciler struct {
	*Registry
	db    *store.Store
	notes *seats.Seats
	// unchecked are the accounts that have yet to be looked for.
	unchecked []int64
	notesRead bool
}

// ReconcileAccounts is for the home, after Start. It checks all that NATS has now, and then each named room that changes.
func (r *Registry) ReconcileAccounts(db *store.Store) {
	r.workers.Go(func() {
		c := &reconciler{Registry: r, db: db}
		for c.watch() != nil && retry.Sleep(r.node.Life, retry.AttemptTime) {
			r.node.Log.Debug("the named rooms are not being checked for missing accounts")
		}
	})
}

func (c *reconciler) watch() (err error) {
	if c.notes, err = seats.Open(c.node.Life, c.node.Node); err != nil {
		return err
	}
	sofar, later, err := c.named.Watch(c.node.Life)
	if err != nil {
		return err
	}
	for _, change := range sofar {
		c.add(change)
	}
	c.run(later)
	return nil
}

func (c *reconciler) add(change kept.Change) {
	if change.Room != nil {
		c.unchecked = append(c.unchecked, change.Room.Accounts()...)
	}
}

func (c *reconciler) run(changes <-chan kept.Change) {
	for due := time.After(0); ; {
		select {
		case change, open := <-changes:
			if !open {
				return
			}
			c.add(change)
			if due == nil {
				due = time.After(reconcileGap)
			}
		case <-due:
			due = nil
			if c.check() != nil {
				due = time.After(retry.AttemptTime)
			}
		}
	}
}

func (c *reconciler) check() error {
	ctx, cancel := context.WithTimeout(c.node.Life, reconcileTime)
	defer cancel()
	if !c.notesRead {
		seated, err := c.notes.Accounts(ctx)
		if err != nil {
			return err
		}
		c.unchecked, c.notesRead = append(c.unchecked, seated...), true
	}
	slices.Sort(c.unchecked)
	c.unchecked = slices.Compact(c.unchecked)
	missing, err := c.db.MissingAccounts(ctx, c.unchecked)
	if err != nil {
		return err
	}
	for _, account := range missing {
		c.drop(account)
		if err := c.notes.Forget(ctx, account.ID); err != nil {
			return err
		}
	}
	if len(missing) > 0 {
		c.node.Log.Info("took accounts that the database lacks out of seats and named rooms", "accounts", len(missing))
	}
	c.unchecked = nil
	return nil
}

func (c *reconciler) drop(account store.MissingAccount) {
	if account.Survivor != 0 {
		c.Publish(room.HubEvent{Replaced: &room.Replacement{ID: account.ID, With: room.Person{ID: account.Survivor, Name: account.SurvivorName}}})
		return
	}
	c.Publish(room.HubEvent{Dismissed: &room.Dismissal{ID: account.ID, Code: "unlinked", Reason: "This server no longer has your account. Its host may have restored a backup."}})
	c.Publish(room.HubEvent{Forgotten: &room.Person{ID: account.ID}})
}
