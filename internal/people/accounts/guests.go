package accounts

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// guestPrefix marks a guest wherever a name is shown. No account's name can start with it.
const guestPrefix = "guest-"

// nodeNumbers is above every [cluster.Peer.Number].
const nodeNumbers = 1024

// newGuest hands out an ID and a name. In a cluster the node's number is part of both.
// There the ID also counts from the clock, so that it is not one of an earlier run or
// of a saved room, and it stays below 2^53 for two centuries.
func (d *Directory) newGuest(via string) room.Person {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.arrivals++
	id, number := d.arrivals, 1000+d.arrivals%99000
	if d.node != nil {
		d.lastSerial = max(d.lastSerial+1, time.Now().UnixMilli())
		own := int64(d.node.Self.Number)
		id, number = d.lastSerial*nodeNumbers+own, (number-1000)*nodeNumbers+own
	}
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
		return refusal.FromStore(d.log, err)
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
	d.Elsewhere.Changed()
	return nil
}
