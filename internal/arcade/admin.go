package arcade

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/text"
	"github.com/hovershell/hovershell/store"
)

// forever is the end of a mute that has none.
var forever = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// An Admin acts on players. Each action is recorded, and returns a line that
// says what was done. A duration of zero means for good.
type Admin struct {
	arcade *Arcade
	who    string
}

// Admin returns a caller's powers, or refuses with the code "not_admin".
func (a *Arcade) Admin(caller Caller) (Admin, error) {
	if !a.isAdmin(caller.Key) {
		return Admin{}, refuse("not_admin", "That command is for this server's admins.")
	}
	who := caller.Key
	if caller.Account.ID != 0 {
		who = caller.Account.Name + " " + who
	}
	return Admin{arcade: a, who: who}, nil
}

func (d Admin) record(action, target, outcome string) string {
	d.arcade.Store.LogAdmin(d.who, action, target, outcome)
	d.arcade.Log.Info("admin action", "admin", d.who, "action", action, "target", target, "outcome", outcome)
	return outcome
}

// Kick closes a player's connections. They may come back.
func (d Admin) Kick(name, reason string) (string, error) {
	person, online := d.arcade.online(name)
	if !online {
		return "", refuse("not_found", "%.32s is not online.", text.Clean(name))
	}
	reason = text.Clean(reason)
	d.arcade.Hub.Dismiss(person.ID, "kicked", withReason("You were kicked by an admin", reason))
	return d.record("kick", person.Name, withReason("Kicked "+person.Name, reason)), nil
}

// Ban bars an account by its name, or an address or range of addresses.
func (d Admin) Ban(ctx context.Context, target string, length time.Duration, reason string) (string, error) {
	a := d.arcade
	ban, target, err := a.banTarget(ctx, target)
	if err != nil {
		return "", err
	}
	if ban.Until, err = endOf(length); err != nil {
		return "", err
	}
	ban.Reason = text.Clean(reason)
	if err := a.Store.AddBan(ctx, ban); err != nil {
		return "", a.explain(err)
	}
	if ban.Player != 0 {
		a.Hub.Dismiss(ban.Player, "banned", banNotice(ban))
	}
	for _, v := range a.Visits() {
		if ban.Address.Contains(v.Arrival().Addr.Unmap()) && !v.Admin() {
			v.Dismiss("banned", banNotice(ban))
		}
	}
	a.dismissOutsiders(ban.Address)
	return d.record("ban", target, withReason(fmt.Sprintf("Banned %s %s", target, untilText(ban.Until)), ban.Reason)), nil
}

// Unban lifts a ban.
func (d Admin) Unban(ctx context.Context, target string) (string, error) {
	ban, target, err := d.arcade.banTarget(ctx, target)
	if err != nil {
		return "", err
	}
	if err := d.arcade.Store.RemoveBan(ctx, ban); err != nil {
		return "", d.arcade.explain(err)
	}
	return d.record("unban", target, "Unbanned "+target+"."), nil
}

func (a *Arcade) banTarget(ctx context.Context, target string) (store.Ban, string, error) {
	prefix, _ := netip.ParsePrefix(target) // invalid unless the target is a range
	if addr, err := netip.ParseAddr(target); err == nil {
		prefix = network(addr)
	}
	if prefix.IsValid() {
		return store.Ban{Address: prefix.Masked()}, prefix.Masked().String(), nil
	}
	id, name, err := a.findAccount(ctx, target)
	return store.Ban{Player: id}, name, err
}

func (a *Arcade) findAccount(ctx context.Context, name string) (int64, string, error) {
	person, err := a.find(ctx, name)
	if err == nil && person.Guest() {
		err = refuse("guest", "%s is a guest, with no account. Kick or mute them, or ban the address that `who` shows.", person.Name)
	}
	return person.ID, person.Name, err
}

func endOf(length time.Duration) (time.Time, error) {
	if length < 0 {
		return time.Time{}, refuse("bad_option", "A length of time cannot be negative.")
	}
	if length == 0 {
		return time.Time{}, nil
	}
	return time.Now().Add(length), nil
}

// Mute stops a player's chat. A guest's mute ends with the visit.
func (d Admin) Mute(ctx context.Context, name string, length time.Duration) (string, error) {
	until, err := endOf(length)
	if err != nil {
		return "", err
	}
	if until.IsZero() {
		until = forever
	}
	return d.setMute(ctx, "mute", name, until, "muted "+muteText(until))
}

// Unmute lets a player chat again.
func (d Admin) Unmute(ctx context.Context, name string) (string, error) {
	return d.setMute(ctx, "unmute", name, time.Time{}, "no longer muted")
}

func (d Admin) setMute(ctx context.Context, action, name string, until time.Time, state string) (string, error) {
	a := d.arcade
	person, err := a.find(ctx, name)
	if err == nil && !person.Guest() {
		err = a.explain(a.Store.Mute(ctx, person.ID, until))
	}
	if err != nil {
		return "", err
	}
	for _, v := range a.visitsOf(person.ID) {
		v.mu.Lock()
		v.caller.Account.MutedUntil = until
		v.mu.Unlock()
		v.notify("You are %s.", state)
	}
	return d.record(action, person.Name, person.Name+" is "+state+"."), nil
}

func muteText(until time.Time) string {
	if until.Equal(forever) {
		until = time.Time{}
	}
	return untilText(until)
}

// Rename gives an account another name.
func (d Admin) Rename(ctx context.Context, name, newName string) (string, error) {
	id, name, err := d.arcade.findAccount(ctx, name)
	if err == nil {
		err = d.arcade.rename(ctx, id, newName)
	}
	if err != nil {
		return "", err
	}
	return d.record("rename", name, fmt.Sprintf("Renamed %s to %s.", name, newName)), nil
}

// Delete removes an account with its data.
func (d Admin) Delete(ctx context.Context, name string) (string, error) {
	a := d.arcade
	id, name, err := a.findAccount(ctx, name)
	if err == nil {
		err = a.explain(a.Store.Delete(ctx, id))
	}
	if err != nil {
		return "", err
	}
	a.Hub.Dismiss(id, "deleted", "Your account was deleted by an admin.")
	return d.record("delete", name, "Deleted "+name+"."), nil
}

// Announce shows a line to everyone who is connected.
func (d Admin) Announce(line string) (string, error) {
	if line = text.Clean(line); line == "" {
		return "", refuse("bad_command", "There is nothing to announce.")
	}
	d.arcade.Announce("announcement", line)
	return d.record("announce", "", "Announced: "+line), nil
}
