package accounts

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/namegen"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const maxNameWidth = 16

// Online finds the player with a name, on any node.
func (d *Directory) Online(name string) (room.Person, bool) {
	everyone := d.Everyone()
	if i := slices.IndexFunc(everyone, named(name)); i >= 0 {
		return everyone[i].Person(), true
	}
	return d.peers.Named(name)
}

// Find returns the account with a name, or the guest who is online under it.
func (d *Directory) Find(ctx context.Context, name string) (room.Person, *Record, error) {
	account, err := d.store.Named(ctx, name)
	switch {
	case err == nil:
		return room.Person{ID: account.ID, Name: account.Name, Bot: account.Bot}, d.Record(account), nil
	case !errors.Is(err, store.ErrNotFound):
		return room.Person{}, nil, store.Refusal(d.log, err)
	}
	if guest, online := d.Online(name); online {
		return guest, d.RecordByID(guest.ID), nil
	}
	return room.Person{}, nil, errNoPlayer(name)
}

// FindShown is Find for a player's request, to which a banned account does not exist.
func (d *Directory) FindShown(ctx context.Context, name string) (room.Person, *Record, error) {
	person, record, err := d.Find(ctx, name)
	if err == nil {
		err = d.CheckShown(ctx, person, name)
	}
	return person, record, err
}

// CheckShown refuses a banned account as Find does a name that nobody has.
func (d *Directory) CheckShown(ctx context.Context, person room.Person, asked string) error {
	if person.Guest() {
		return nil
	}
	bans, err := d.store.Sanctions(ctx, person.ID, netip.Addr{})
	if len(bans) > 0 {
		return errNoPlayer(asked)
	}
	return store.Refusal(d.log, err)
}

func errNoPlayer(name string) error {
	return refusal.New("not_found", "There is no player named %.32s.", plaintext.Clean(name))
}

// Rename changes an account's name, in the database and in the hub. The old one is
// free at once, as an admin who hands it to someone else needs.
func (d *Directory) Rename(ctx context.Context, id int64, name string) error {
	return d.rename(ctx, id, name, d.store.Rename)
}

// RenameOwn is Rename for a player, whose old name nobody else may take for a while.
func (d *Directory) RenameOwn(ctx context.Context, id int64, name string) error {
	return d.rename(ctx, id, name, d.store.RenameAndHold)
}

func (d *Directory) rename(ctx context.Context, id int64, name string, save func(context.Context, int64, string) error) error {
	name = strings.TrimSpace(name)
	if err := save(ctx, id, name); err != nil {
		return store.Refusal(d.log, err)
	}
	d.hub.Rename(id, name)
	return nil
}

// ProposeName returns a free name for an SSH user name: itself, itself with a
// number, or a made-up one if it is unusable.
func (d *Directory) ProposeName(ctx context.Context, user string) string {
	if store.CheckName(user) != nil {
		user = namegen.Pair()
	}
	name := user
	for number := 2; number < 1e6; number = nextNumber(number) {
		if !errors.Is(d.store.CheckFree(ctx, name), store.ErrNameTaken) {
			break
		}
		suffix := strconv.Itoa(number)
		name = ansi.Truncate(user, maxNameWidth-len(suffix), "") + suffix
	}
	if store.CheckName(name) != nil { // cutting or numbering broke a rule of its script
		return d.ProposeName(ctx, "")
	}
	return name
}

// nextNumber counts to 10 and then leaps, so that a common name needs few look-ups.
func nextNumber(number int) int {
	if number < 10 {
		return number + 1
	}
	return number + 1 + rand.N(number)
}
