package moderation

import (
	"context"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// An Admin acts on players. Each action is recorded, and returns a line that
// says what was done.
type Admin struct {
	m   *Moderator
	who string
	// account is zero for an admin who has none.
	account int64
}

// Admin returns a caller's powers, or refuses with the code "not_admin".
func (m *Moderator) Admin(caller accounts.Caller) (Admin, error) {
	if !m.IsAdmin(caller.Key) {
		return Admin{}, refusal.New("not_admin", "That command is for this server's admins.")
	}
	who := caller.Key
	if caller.Account.ID != 0 {
		who = caller.Account.Name + " " + who
	}
	return Admin{m, who, caller.Account.ID}, nil
}

// Kick closes a player's connections. They may come back.
func (a Admin) Kick(name, reason string) (string, error) {
	person, online := a.m.config.People.Online(name)
	if !online {
		return "", refusal.New("not_found", "%.32s is not online.", plaintext.Clean(name))
	}
	reason = plaintext.Clean(reason)
	a.m.config.Hub.Dismiss(person.ID, "kicked", withReason("You were kicked by an admin", reason))
	return a.Record("kick", person.Name, withReason("Kicked "+person.Name, reason), person.ID), nil
}

// Rename gives an account another name, and tells its player why.
func (a Admin) Rename(ctx context.Context, name, newName, reason string) (string, error) {
	person, err := a.m.findAccount(ctx, name)
	if err == nil {
		err = a.m.config.People.Rename(ctx, person.ID, newName)
	}
	if err != nil {
		return "", err
	}
	newName, reason = strings.TrimSpace(newName), plaintext.Clean(reason)
	a.m.config.Notices.Post(notices.Notice{Kind: notices.Renamed, To: accounts.Only(person.ID), Text: withReason("An admin renamed you to "+newName, reason)})
	return a.Record("rename", person.Name, withReason(fmt.Sprintf("Renamed %s to %s", person.Name, newName), reason), person.ID), nil
}

// Delete removes an account with its data.
func (a Admin) Delete(ctx context.Context, name string) (string, error) {
	person, err := a.m.findAccount(ctx, name)
	if err == nil {
		err = a.m.config.People.Delete(ctx, person, "Your account was deleted by an admin.")
	}
	if err != nil {
		return "", err
	}
	return a.Record("delete", person.Name, "Deleted "+person.Name+".", person.ID), nil
}

// Announce shows a line to everyone who is connected.
func (a Admin) Announce(line string) (string, error) {
	if line = plaintext.Clean(line); line == "" {
		return "", refusal.New("bad_command", "There is nothing to announce.")
	}
	a.m.config.Notices.Post(notices.Notice{Kind: notices.Announcement, To: notices.Everyone, Text: line})
	return a.Record("announce", "", "Announced: "+line) + a.m.config.Peers.Caveat(), nil
}

func (m *Moderator) findAccount(ctx context.Context, name string) (room.Person, error) {
	person, _, err := m.config.People.Find(ctx, name)
	if err == nil && person.Guest() {
		err = refusal.New("guest", "%s is a guest, with no account.", person.Name)
	}
	return person, err
}

func withReason(sentence, reason string) string {
	if reason == "" {
		return sentence + "."
	}
	return sentence + ". Reason: " + reason
}
