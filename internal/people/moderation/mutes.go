package moderation

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// forever is the end of a mute that has none.
var forever = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// MaySpeak refuses a connection that is muted, with the code "muted". A new name
// is a way of speaking too. The refusal begins with lead.
func MaySpeak(p *accounts.Presence, lead string) error {
	if mute := p.Mute(); mute.InForce() {
		return refusal.New("muted", "%s: you are %s", lead, muteText(mute))
	}
	return nil
}

func muteText(mute accounts.Mute) string {
	if !mute.InForce() {
		return "no longer muted."
	}
	return withReason("muted "+untilText(mute.Until), mute.Reason)
}

func muteOf(c store.Sanction) accounts.Mute { return accounts.Mute{Until: c.Until, Reason: c.Reason} }

// Mute silences a player or addresses.
func (a Admin) Mute(ctx context.Context, order Order) (string, error) {
	mute, t, err := a.m.sanction(ctx, order, true)
	if err != nil {
		return "", err
	}
	return a.setMute(ctx, "mute", t, mute)
}

// Unmute lifts the mute of a player, or of exactly these addresses.
func (a Admin) Unmute(ctx context.Context, name string) (string, error) {
	t, err := a.m.findTarget(ctx, name)
	if err == nil && t.record == nil {
		err = a.m.checkImposed(ctx, t.lifted(true), "mute")
	}
	if err != nil {
		return "", err
	}
	return a.setMute(ctx, "unmute", t, t.lifted(true))
}

func (a Admin) setMute(ctx context.Context, action string, t target, c store.Sanction) (remark string, err error) {
	if c.Player >= 0 {
		if remark, err = a.m.impose(ctx, c); err != nil {
			return "", err
		}
	} else if c.InForce() {
		remark = " (A guest's mute follows them into an account, but not to a new visit. For that, mute their address with --newcomers.)"
	}
	if t.record != nil {
		a.m.config.People.SetMute(t.record, muteOf(c))
	} else {
		a.m.enforce(c)
	}
	return a.Record(action, t.name, t.describe(c)+" is "+muteText(muteOf(c)), c.Player) + remark, nil
}

// CarryMute gives an account the mute of the guest or account that one of its
// connections was before, if that lasts longer than its own.
func (m *Moderator) CarryMute(ctx context.Context, from, to *accounts.Record) error {
	mute := from.Mute()
	if !mute.InForce() || !mute.Until.After(to.Mute().Until) {
		return nil
	}
	m.config.People.SetMute(to, mute)
	_, err := m.impose(ctx, store.Sanction{Player: to.ID, Until: mute.Until, Reason: mute.Reason, Mute: true})
	return err
}

// mutedGuests returns the mutes of the guests who are online. No store has them.
func (m *Moderator) mutedGuests() (mutes []store.ListedSanction) {
	for id, entry := range m.whoIsOnline() {
		if id >= 0 {
			continue
		}
		if mute := m.config.People.RecordByID(id).Mute(); mute.InForce() {
			listed := store.ListedSanction{Kind: "mute", Target: entry.Person.Name, Reason: mute.Reason}
			if !mute.Until.Equal(forever) {
				listed.Until = mute.Until.UTC().Truncate(time.Second)
			}
			mutes = append(mutes, listed)
		}
	}
	slices.SortFunc(mutes, func(a, b store.ListedSanction) int { return strings.Compare(a.Target, b.Target) })
	return mutes
}
