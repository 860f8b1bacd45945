package accounts

import (
	"context"
	"strings"

	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/store"
)

// guestPrefix marks a guest wherever a name is shown. No account's name can start with it.
const guestPrefix = "guest-"

// NameGuest gives a guest a name for the visit: one that an account could have, after the prefix.
func (d *Directory) NameGuest(ctx context.Context, p *Presence, name string) error {
	if !p.Record().Guest() {
		return refusal.New("bad_message", "You have an account, with a name of its own.")
	}
	name = strings.TrimPrefix(strings.TrimSpace(name), guestPrefix)
	err := store.CheckName(name)
	if err == nil {
		err = d.store.CheckFree(ctx, name)
	}
	if err != nil {
		return refusal.FromStore(d.log, err)
	}
	d.naming.Lock()
	defer d.naming.Unlock()
	if other := d.Online(guestPrefix + name); other != nil && other != p || strings.Trim(name, "0123456789") == "" {
		return refusal.New("name_taken", "the name %s is another guest's", guestPrefix+name)
	}
	d.hub.Rename(p.Record().ID, guestPrefix+name)
	return nil
}
