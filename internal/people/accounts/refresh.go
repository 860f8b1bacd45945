package accounts

import (
	"context"
	"errors"

	"github.com/hovershell/hovershell/store"
)

// MarkStale has each account's record read from the store again, the next time that it is looked up.
func (d *Directory) MarkStale() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range d.records {
		r.loaded = r.Guest()
	}
}

// Refresh holds a connection to its account as it is stored now, after [Directory.MarkStale].
// After an error, it is to be tried again.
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
		return store.Refusal(d.log, err)
	case p.Record() != was.record: // it has signed in anew
	case err != nil || account.ID != was.record.ID:
		p.Dismiss("unlinked", "This device is no longer part of the account, or the account is gone. The host may have restored a backup.")
	default:
		d.Record(account)
		if account.Name != p.Person().Name {
			d.hub.Rename(account.ID, account.Name)
		}
	}
	return nil
}
