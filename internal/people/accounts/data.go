package accounts

import (
	"context"
	"errors"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// Export returns what is stored of an account, as JSON.
func (d *Directory) Export(ctx context.Context, id int64) ([]byte, error) {
	data, err := d.store.Export(ctx, id)
	return data, store.Refusal(d.log, err)
}

// Delete removes an account with any ban, and closes its connections with the reason.
func (d *Directory) Delete(ctx context.Context, person room.Person, reason string) error {
	return d.delete(ctx, d.store.Delete, person, reason)
}

func (d *Directory) delete(ctx context.Context, remove func(context.Context, int64) error, person room.Person, reason string) error {
	if err := remove(ctx, person.ID); err != nil {
		return store.Refusal(d.log, err)
	}
	d.hub.Dismiss(person.ID, "deleted", reason)
	d.hub.Forget(person)
	d.changed(person.ID) // a node that misses this reads the account again
	return nil
}

// DeleteOwn is Delete for a player, who shows that they mean it by typing their name. A ban stays on their devices.
func (d *Directory) DeleteOwn(ctx context.Context, id int64, name, typed string) error {
	if store.NameKey(typed) != store.NameKey(name) {
		return refusal.New("bad_name", "Nothing was deleted: to delete the account, give its name, which is %s.", name)
	}
	err := d.delete(ctx, d.store.DeleteOwn, room.Person{ID: id, Name: name}, "Your account and its stats have been deleted.")
	if err == nil {
		d.log.Info("account deleted by its player", "id", id)
	}
	return err
}

// KeptBan returns the ban on the key or token of an account that its player has deleted, or nil.
func (d *Directory) KeptBan(ctx context.Context, arrival Arrival) (*store.Sanction, error) {
	credential, ok := arrival.credential()
	if !ok {
		return nil, nil
	}
	ban, err := d.store.KeptBan(ctx, credential)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &ban, store.Refusal(d.log, err)
}
