package arcade

import (
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// Actor returns who a caller with no visit is to a tournament.
func (a *Arcade) Actor(caller accounts.Caller) tournament.Actor {
	account := caller.Account
	return tournament.Actor{
		Account: bracket.Account{ID: account.ID, Name: account.Name, Bot: account.Bot},
		Admin:   a.Moderator.IsAdmin(caller.Key),
		Muted:   caller.AddressMute.InForce() || account.ID != 0 && a.People.Record(account).Mute().InForce(),
	}
}

// TournamentInvite returns the command and the link that enter a tournament.
func (d Address) TournamentInvite(from accounts.Arrival, name string) (command, link string) {
	name = strings.ToLower(name)
	return d.SSHCommand(from, "tournament", "play", name), d.Page(from) + "?tournament=" + escapeEnd(name)
}

// CalendarURL returns the address of the feed of events. A private server has none, since a calendar cannot sign in.
func (a *Arcade) CalendarURL(from accounts.Arrival) string {
	if a.Private {
		return ""
	}
	return a.Address.Page(from) + "events.ics"
}
