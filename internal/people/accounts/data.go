package accounts

import (
	"context"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// Export returns what is stored of an account, as JSON.
func (d *Directory) Export(ctx context.Context, id int64) ([]byte, error) {
	data, err := d.store.Export(ctx, id)
	return data, store.Refusal(d.log, err)
}

// Delete removes an account, and closes its connections with the reason.
func (d *Directory) Delete(ctx context.Context, person room.Person, reason string) error {
	if err := d.store.Delete(ctx, person.ID); err != nil {
		return store.Refusal(d.log, err)
	}
	d.hub.Dismiss(person.ID, "deleted", reason)
	d.hub.Forget(person)
	d.changed(person.ID) // a node that misses this reads the account again
	return nil
}

// DeleteOwn is Delete for a player, who shows that they mean it by typing their name.
func (d *Directory) DeleteOwn(ctx context.Context, id int64, name, typed string) error {
	if store.NameKey(typed) != store.NameKey(name) {
		return refusal.New("bad_name", "Nothing was deleted: to delete the account, give its name, which is %s.", name)
	}
	d.log.Info("account deleted by its player", "name", name)
	return d.Delete(ctx, room.Person{ID: id, Name: name}, "Your account and its stats have been deleted.")
}
