package moderation

import (
	"context"
	"fmt"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// Ban bars an account or addresses, and closes their connections.
func (a Admin) Ban(ctx context.Context, order Order) (string, error) {
	ban, t, err := a.m.sanction(ctx, order, false)
	if err != nil {
		return "", err
	}
	if ban.Player < 0 {
		return "", refusal.New("guest", "%s is a guest, with no account. Kick or mute them, or ban the address that `who` shows: "+
			"--newcomers spares the accounts that share it.", t.name)
	}
	remark, err := a.m.impose(ctx, ban)
	if err != nil {
		return "", err
	}
	if ban.Player != 0 {
		a.m.config.Hub.Dismiss(ban.Player, "banned", banNotice(ban))
		a.m.config.Hub.Hide(room.Person{ID: ban.Player, Name: t.name})
	}
	a.m.enforce(ban)
	return a.Record("ban", t.name, withReason(fmt.Sprintf("Banned %s %s", t.describe(ban), untilText(ban.Until)), ban.Reason), ban.Player) + remark, nil
}

// Unban lifts the ban of an account, even one that its player has deleted, or of exactly these addresses.
func (a Admin) Unban(ctx context.Context, name string) (string, error) {
	t, err := a.m.findTarget(ctx, name)
	if err == nil {
		err = a.m.checkImposed(ctx, t.lifted(false), "ban")
	}
	if refusal.Code(err) == "not_found" && a.m.config.Store.LiftKeptBan(ctx, name) == nil {
		return a.Record("unban", plaintext.DeletedName, "Lifted the ban of a deleted account."), nil
	}
	if err != nil {
		return "", err
	}
	remark, err := a.m.impose(ctx, t.lifted(false))
	if err != nil {
		return "", err
	}
	if t.record != nil {
		a.m.config.Hub.Rename(t.record.ID, t.name)
	}
	return a.Record("unban", t.name, "Unbanned "+t.name+".", t.lifted(false).Player) + remark, nil
}

// Sanctions lists the bans and mutes that are in force.
func (a Admin) Sanctions(ctx context.Context) ([]store.ListedSanction, error) {
	sanctions, err := a.m.config.Store.ListSanctions(ctx)
	return append(sanctions, a.m.mutedGuests()...), store.Refusal(a.m.config.Log, err)
}

func banNotice(ban store.Sanction) string {
	return withReason("You are banned from this server "+untilText(ban.Until), ban.Reason)
}
