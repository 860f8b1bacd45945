package spec

import (
	"net/netip"

	"github.com/hovershell/hovershell/sim"
)

// An Origin is what the server, and not the player, says of a request.
type Origin struct {
	// Address is what counts as one: a whole /64 for IPv6.
	Address netip.Prefix
	Admin   bool
	// Unlimited lifts the limit on the rooms that are kept for the address.
	Unlimited bool
}

// An Order is a command given in a room, such as /kick.
type Order struct {
	Verb Verb
	// Words are what followed it.
	Words []string
	// Target has the ID zero if nobody has that name now.
	Target Someone
	Admin  bool
}

// A Verb is a command's name, without its slash.
type Verb string

// Anyone may choose a side. The rest are for whoever is in charge, and the last two for admins.
const (
	Side    Verb = "side"
	Start   Verb = "start"
	Restart Verb = "restart"
	Set     Verb = "set"
	Kick    Verb = "kick"
	Admit   Verb = "admit"
	Lock    Verb = "lock"
	Unlock  Verb = "unlock"
	Owner   Verb = "owner"
	Reset   Verb = "reset"
	List    Verb = "list"
	Unlist  Verb = "unlist"
)

// Verbs lists them all.
var Verbs = []Verb{Side, Start, Restart, Set, Kick, Admit, Lock, Unlock, Owner, Reset, List, Unlist}

// A Panel is what everyone in a room may know of how it is run. Nobody may change it.
type Panel struct {
	// Next has the options of the next round, and Changed says that they are not this one's.
	Next    Options
	Changed bool
	// Named is false for a quick match or a tournament's room, which have no more
	// than options and people. Kept is false for a room past the limits on storing.
	Named, Kept, Locked, Permanent bool
	// InCharge is the owner, or whoever stands in.
	Owner, InCharge Someone
	// People has the players in seat order, then the queue, then some spectators.
	People []Attendee
	// KeptOut were kicked, and Knocking were turned away by the lock.
	KeptOut, Knocking []string
	Score             []Total
	Rounds            int
}

// An Attendee is a person in a room. A spectator's seat is nobody's.
type Attendee struct {
	Someone
	Bot  bool
	Seat sim.Seat
	// Chosen is the side that they asked for, which may wait for the next round.
	Team, Chosen sim.Team
	Queued, Away bool
}
