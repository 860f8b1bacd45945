package request

import (
	"context"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// A Call is one request being served, with who made it.
type Call struct {
	ctx    context.Context
	arcade *arcade.Arcade
	caller accounts.Caller
	payer  limits.Payer
	// visit is nil for an SSH command, and before a connection has signed in.
	visit *arcade.Visit
	// conn is nil unless the request is a message of the protocol.
	conn Conn
	// expected recognises the answer, if that comes as one of the visit's events.
	expected func(room.Event) bool

	// These are a command's. The text is all that follows the name of a raw one, and user is the SSH user name.
	row        *Row
	args       []string
	options    map[string]string
	text, user string
	// line is all that followed `ssh HOST`.
	line string
	// listening is for [Call.Wait].
	listening func()
}

// from makes the call a visit's, as that visit is now.
func (c *Call) from(v *arcade.Visit) {
	c.arcade, c.visit, c.payer, c.caller = v.Arcade, v, v.Payer(), accounts.Caller{Arrival: v.Arrival()}
	if person := v.Person(); !person.Guest() {
		c.caller.Account = store.Account{ID: person.ID, Name: person.Name, Bot: person.Bot}
	}
}

func (c *Call) pay(cost limits.Cost) error {
	if cost == (limits.Cost{}) {
		return nil
	}
	return c.payer.Spend(cost)
}

func (c *Call) isAdmin() bool { return c.arcade.Moderator.IsAdmin(c.caller.Key) }

func (c *Call) authorise(row *Row) error {
	switch guest := c.caller.Account.ID == 0; {
	case row.InRoom:
	case row.Who == Admin && !c.isAdmin():
		return errNotAdmin(row)
	case row.Who == Account && guest && c.visit == nil:
		return refusal.New("guest", "The key that you came with, if any, has no account here. The command help shows which it is.")
	case row.Who == Account && guest:
		return refusal.New("guest", "You are a guest, so there is no account to do that with.")
	}
	return nil
}

// actor returns who the caller is to a tournament.
func (c *Call) actor() (by tournament.Actor) {
	if c.visit != nil {
		by = c.arcade.Tournaments.ActorOf(c.visit.Presence)
	} else {
		by = c.arcade.Actor(c.caller)
	}
	if c.arcade.Addresses.Max != 0 {
		by.AddressGroup = tournament.AddressGroup(c.caller.Addr)
	}
	return by
}

// expect says that the answer is the visit's next event of a kind.
func (c *Call) expect(kind room.EventKind) {
	c.expected = func(e room.Event) bool { return e.Kind == kind }
}

// carries reports whether an event has a payload of type P.
func carries[P any](e room.Event) bool {
	_, ok := e.Payload.(P)
	return ok
}
