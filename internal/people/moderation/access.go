package moderation

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// Admit refuses a caller who may not come in, with the code "banned" or
// "private", and otherwise sets their AddressMute. Admins pass every bar, so
// that they cannot lock themselves out.
func (m *Moderator) Admit(ctx context.Context, caller *accounts.Caller) error {
	if m.IsAdmin(caller.Key) {
		return nil
	}
	if caller.Account.ID == 0 {
		if err := m.CheckKeptBan(ctx, caller.Arrival); err != nil {
			return err
		}
	}
	sanctions, err := m.config.Store.Sanctions(ctx, caller.Account.ID, caller.Addr)
	if err != nil {
		return store.Refusal(m.config.Log, err)
	}
	for _, c := range sanctions {
		if !c.Mute {
			return refusal.New("banned", "%s", banNotice(c))
		}
	}
	if len(sanctions) > 0 {
		caller.AddressMute = muteOf(sanctions[0])
	}
	return m.checkListed(ctx, caller)
}

// CheckKeptBan refuses the key or token of an account that its player deleted while banned.
func (m *Moderator) CheckKeptBan(ctx context.Context, arrival accounts.Arrival) error {
	ban, err := m.config.People.KeptBan(ctx, arrival)
	if err != nil || ban == nil {
		return err
	}
	return refusal.New("banned", "%s", banNotice(*ban))
}

func (m *Moderator) checkListed(ctx context.Context, caller *accounts.Caller) error {
	if !m.config.Private || m.Lists(caller.Key) {
		return nil
	}
	if caller.Via == accounts.ViaSSH {
		return refusal.New("private", "This server is private. Ask its host to list your SSH key.")
	}
	if caller.Account.ID == 0 {
		return refusal.New("private", "This server is private. Sign in over SSH with a listed key, and enter a link code here.")
	}
	devices, err := m.config.People.Devices(ctx, caller.Account.ID)
	if err != nil || slices.ContainsFunc(devices, func(d store.Device) bool { return m.Lists(d.Fingerprint) }) {
		return err
	}
	return refusal.New("private", "This server is private, and no longer lists an SSH key of your account. Ask its host to list one.")
}

// Review holds connections to the rules as they are now, as if they had just
// come. One that cannot be checked is closed, so that no bar fails open.
// It returns those who were put out for a ban.
func (m *Moderator) Review(connections []*accounts.Presence) (banned []room.Person) {
	for _, p := range connections {
		// An admin who hangs up must not cut this short.
		err := m.readmit(context.Background(), p)
		if err != nil {
			p.Dismiss(refusal.Code(err), err.Error())
		}
		if refusal.Code(err) == "banned" {
			banned = append(banned, p.Person())
		}
	}
	return banned
}

func (m *Moderator) readmit(ctx context.Context, p *accounts.Presence) error {
	caller := accounts.Caller{Arrival: p.Arrival(), Account: store.Account{ID: max(p.Record().ID, 0)}}
	err := m.Admit(ctx, &caller)
	if err == nil {
		m.config.People.SetAddressMute(p, caller.AddressMute)
	}
	return err
}
