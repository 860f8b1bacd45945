package moderation

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// An Order is a ban or a mute, as an admin gives it.
type Order struct {
	// Target is a name, an address, or a range of addresses.
	Target string
	// Length is zero for good.
	Length time.Duration
	Reason string
	// Newcomers spares the accounts that exist now, so that one person who keeps
	// coming back can be stopped at an address that a class shares.
	Newcomers bool
}

// A target is whom an order is about.
type target struct {
	name string
	// record is nil for addresses.
	record    *accounts.Record
	addresses netip.Prefix
}

func (m *Moderator) findTarget(ctx context.Context, name string) (target, error) {
	prefix, _ := netip.ParsePrefix(name) // invalid unless it is a range
	if addr, err := netip.ParseAddr(name); err == nil {
		prefix = limits.Network(addr)
	}
	if prefix = prefix.Masked(); prefix.Addr().Is4In6() {
		prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
	}
	if prefix.IsValid() {
		return target{name: prefix.String(), addresses: prefix}, nil
	}
	person, record, err := m.config.People.Find(ctx, name)
	return target{name: person.Name, record: record}, err
}

// lifted returns the sanction that ends any on the target.
func (t target) lifted(mute bool) store.Sanction {
	c := store.Sanction{Address: t.addresses, Until: time.Unix(0, 0), Mute: mute}
	if t.record != nil {
		c.Player = t.record.ID
	}
	return c
}

// sanction checks an order, and returns what it imposes on whom.
func (m *Moderator) sanction(ctx context.Context, order Order, mute bool) (store.Sanction, target, error) {
	t, err := m.findTarget(ctx, order.Target)
	c := t.lifted(mute)
	c.Until, c.Reason, c.Newcomers = time.Now().Add(order.Length), plaintext.Clean(order.Reason), order.Newcomers
	switch {
	case err != nil:
	case order.Length < 0:
		err = refusal.New("bad_option", "A length of time cannot be negative.")
	case order.Newcomers && t.record != nil:
		err = refusal.New("bad_option", "--newcomers goes with an address, and %s is a player.", t.name)
	case order.Length == 0 && mute:
		c.Until = forever
	case order.Length == 0:
		c.Until = time.Time{}
	}
	return c, t, err
}

// impose stores a sanction, or queues it, and returns what the admin should know of that.
func (m *Moderator) impose(ctx context.Context, c store.Sanction) (remark string, err error) {
	stored, err := m.config.Store.Impose(ctx, c)
	if err != nil || stored {
		return "", store.Refusal(m.config.Log, err)
	}
	return " (This holds now, and will be stored when the database takes writes again.)", nil
}

// checkImposed refuses unless exactly the target of a sanction has one of its kind.
func (m *Moderator) checkImposed(ctx context.Context, c store.Sanction, kind string) error {
	all, err := m.config.Store.Sanctions(ctx, c.Player, c.Address.Addr())
	same := func(other store.Sanction) bool {
		return other.Mute == c.Mute && other.Player == c.Player && other.Address == c.Address
	}
	if err != nil || slices.ContainsFunc(all, same) {
		return store.Refusal(m.config.Log, err)
	}
	return refusal.New("not_found", "There is no such %s.", kind)
}

func (t target) describe(c store.Sanction) string {
	if c.Newcomers {
		return "every newcomer from " + t.name
	}
	return t.name
}

func untilText(until time.Time) string {
	if until.IsZero() || until.Equal(forever) {
		return "for good"
	}
	return "until " + until.UTC().Format("2006-01-02 15:04 UTC")
}
