package spec

import (
	"net/netip"

	"github.com/hovershell/hovershell/sim"
)

// An Origin is what the server, and not the player, says of a request.
type Origin struct {
	// Address is what counts as one: a whole /64 for IPv6.
	Address netip.Prefix `json:"address,omitzero"`
	Admin   bool         `json:"admin,omitzero"`
	// Unlimited lifts the limit on the rooms that are kept for the address.
	Unlimited bool `json:"unlimited,omitzero"`
	// Newcomer says that a person has yet to play a round in this visit.
	Newcomer bool `json:"newcomer,omitzero"`
	// Bots is for a person who may find themselves alone in a quick match.
	Bots Difficulty `json:"bots,omitzero"`
}

// An Order is a command given in a room, such as /kick.
type Order struct {
	Verb Verb `json:"verb,omitzero"`
	// Words are what followed it.
	Words []string `json:"words,omitzero"`
	// Target has the ID zero if nobody has that name now.
	Target Someone `json:"target,omitzero"`
	Admin  bool    `json:"admin,omitzero"`
}

// A Verb is a command's name, without its slash.
type Verb string

// Anyone may choose a side, and their bots. The rest are for whoever is in charge, and the last two for admins.
const (
	Side    Verb = "side"
	Bots    Verb = "bots"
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

// A client gives these as its player opens and closes the help or the menu. Nobody types them.
const (
	Pause  Verb = "pause"
	Resume Verb = "resume"
)

// Verbs lists those that are typed.
var Verbs = []Verb{Side, Bots, Start, Restart, Set, Kick, Admit, Lock, Unlock, Owner, Reset, List, Unlist}

// A Panel is what everyone in a room may know of how it is run. Nobody may change it.
type Panel struct {
	// Next has the options of the next round, and Changed says that they are not this one's.
	Next    Options `json:"next,omitzero"`
	Changed bool    `json:"changed,omitzero"`
	// Bots is zero unless one person is alone in a quick match. It then replaces the level in Next.
	Bots Difficulty `json:"bots,omitzero"`
	// Named is false for a quick match or a tournament's room, which have no more
	// than options and people. Kept is false for a room past the limits on storing.
	Named     bool `json:"named,omitzero"`
	Kept      bool `json:"kept,omitzero"`
	Locked    bool `json:"locked,omitzero"`
	Permanent bool `json:"permanent,omitzero"`
	// InCharge is the owner, or whoever stands in.
	Owner    Someone `json:"owner,omitzero"`
	InCharge Someone `json:"inCharge,omitzero"`
	// People has the players in seat order, then the queue, then some spectators.
	People []Attendee `json:"people,omitzero"`
	// KeptOut were kicked, and Knocking were turned away by the lock.
	KeptOut  []string `json:"keptOut,omitzero"`
	Knocking []string `json:"knocking,omitzero"`
	Score    []Total  `json:"score,omitzero"`
	Rounds   int      `json:"rounds,omitzero"`
}

// An Attendee is a person in a room. A spectator's seat is nobody's.
type Attendee struct {
	Someone
	Bot  bool     `json:"bot,omitzero"`
	Seat sim.Seat `json:"seat,omitzero"`
	// Chosen is the side that they asked for, which may wait for the next round.
	Team   sim.Team `json:"team,omitzero"`
	Chosen sim.Team `json:"chosen,omitzero"`
	Queued bool     `json:"queued,omitzero"`
	Away   bool     `json:"away,omitzero"`
}
