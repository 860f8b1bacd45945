package moderation

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/limits"
	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/internal/text"
	"github.com/hovershell/hovershell/store"
)

// Ban bars an account by its name, or an address or range of addresses. A length
// of zero means for good.
func (a Admin) Ban(ctx context.Context, target string, length time.Duration, reason string) (string, error) {
	c := a.m.config
	ban, target, err := a.m.banTarget(ctx, target)
	if err != nil {
		return "", err
	}
	if ban.Until, err = endOf(length); err != nil {
		return "", err
	}
	ban.Reason = text.Clean(reason)
	if err := c.Store.AddBan(ctx, ban); err != nil {
		return "", refusal.FromStore(c.Log, err)
	}
	if ban.Player != 0 {
		c.Hub.Dismiss(ban.Player, "banned", banNotice(ban))
	}
	for _, p := range c.People.Everyone() {
		if arrival := p.Arrival(); ban.Address.Contains(arrival.Addr.Unmap()) && !a.m.IsAdmin(arrival.Key) {
			p.Dismiss("banned", banNotice(ban))
		}
	}
	a.m.dismissOutsiders(ban.Address)
	return a.record("ban", target, withReason(fmt.Sprintf("Banned %s %s", target, untilText(ban.Until)), ban.Reason)), nil
}

// Unban lifts a ban.
func (a Admin) Unban(ctx context.Context, target string) (string, error) {
	ban, target, err := a.m.banTarget(ctx, target)
	if err != nil {
		return "", err
	}
	if err := a.m.config.Store.RemoveBan(ctx, ban); err != nil {
		return "", refusal.FromStore(a.m.config.Log, err)
	}
	return a.record("unban", target, "Unbanned "+target+"."), nil
}

func (m *Moderator) banTarget(ctx context.Context, target string) (store.Ban, string, error) {
	prefix, _ := netip.ParsePrefix(target) // invalid unless the target is a range
	if addr, err := netip.ParseAddr(target); err == nil {
		prefix = limits.Network(addr)
	}
	if prefix.IsValid() {
		return store.Ban{Address: prefix.Masked()}, prefix.Masked().String(), nil
	}
	person, err := m.findAccount(ctx, target)
	return store.Ban{Player: person.ID}, person.Name, err
}

func endOf(length time.Duration) (time.Time, error) {
	if length < 0 {
		return time.Time{}, refusal.New("bad_option", "A length of time cannot be negative.")
	}
	if length == 0 {
		return time.Time{}, nil
	}
	return time.Now().Add(length), nil
}

func banNotice(ban store.Ban) string {
	return withReason("You are banned from this server "+untilText(ban.Until), ban.Reason)
}

func untilText(until time.Time) string {
	if until.IsZero() || until.Equal(forever) {
		return "for good"
	}
	return "until " + until.UTC().Format("2006-01-02 15:04 UTC")
}
