package accounts

import (
	"context"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// guestPrefix marks a guest wherever a name is shown. No account's name can start with it.
const guestPrefix = "guest-"

// newGuest hands out an ID and a name.
func (d *Directory) newGuest(via string) room.Person {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.arrivals++
	id, number := d.peers.GuestNumbers(d.arrivals)
	return room.Person{ID: -id, Name: guestPrefix + strconv.FormatInt(number, 10), Via: via}
}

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
		return store.Refusal(d.log, err)
	}
	d.naming.Lock()
	defer d.naming.Unlock()
	free, err := d.claimName(ctx, room.Person{ID: p.Record().ID, Name: guestPrefix + name})
	if err != nil {
		return err
	}
	if !free || strings.Trim(name, "0123456789") == "" {
		return refusal.New("name_taken", "the name %s is another guest's", guestPrefix+name)
	}
	d.hub.Rename(p.Record().ID, guestPrefix+name)
	d.peers.PeopleChanged()
	return nil
}

func (d *Directory) claimName(ctx context.Context, guest room.Person) (bool, error) {
	if other, taken := d.Online(guest.Name); taken {
		return other.ID == guest.ID, nil
	}
	return d.peers.ClaimName(ctx, guest)
}
