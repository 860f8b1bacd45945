package notices

import (
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
)

// A Kind says what has happened. Clients get it as the notice's code.
type Kind string

// The kinds. A new one needs a row in [rules].
const (
	// Call says that someone is looking for a game.
	Call Kind = "call"

	// Challenge and Invitation have an [Offer], which Accepted and Declined answer.
	Challenge  Kind = "challenge"
	Invitation Kind = "invitation"
	Accepted   Kind = "accepted"
	Declined   Kind = "declined"

	// Arrival says that someone has come, Playing that they have sat down in a public
	// room, and Spoke that they have said something in the lobby.
	Arrival Kind = "arrival"
	Playing Kind = "playing"
	Spoke   Kind = "spoke"
	// Followed is an arrival, for those who follow that person.
	Followed Kind = "followed"

	// Reminder tells an entrant that their tournament is about to start.
	Reminder Kind = "reminder"

	// Upcoming says that a tournament is coming, Winner who has won one, and Record that a board has a new best.
	Upcoming Kind = "event"
	Winner   Kind = "winner"
	Record   Kind = "record"

	// Run is a challenge to beat someone's run. Overtaken says that they have passed you on a board.
	Run       Kind = "run"
	Overtaken Kind = "overtaken"

	// Reported tells admins of a player's report.
	Reported Kind = "report"

	// These are the server's own words. They have no rule, and nothing holds them back.
	Plain        Kind = ""
	Announcement Kind = "announcement"
	Renamed      Kind = "renamed"
	ReportClosed Kind = "report_closed"
)

// A rule says how a kind is delivered.
type rule struct {
	// cost is paid by whoever sends one with [Dispatcher.Send].
	cost limits.Cost
	// alone kinds are only for people who have nobody else in their room.
	alone bool
	// once kinds are not repeated, in the same words, within [repeatAfter].
	once bool
	// urgent kinds ring a bell.
	urgent bool
	// answer kinds are shown even with notices off, since the player asked.
	answer bool
	// keep is how long one waits for a player who may not be disturbed.
	keep time.Duration
	// live kinds are not worth that wait once their sender has left.
	live bool
}

var rules = map[Kind]rule{
	Call: {cost: limits.Call, urgent: true, keep: standsFor, live: true},

	Challenge:  {cost: limits.Challenge, urgent: true, keep: standsFor, live: true},
	Invitation: {cost: limits.Invitation, urgent: true, keep: standsFor, live: true},
	Accepted:   {answer: true, urgent: true, keep: standsFor, live: true},
	Declined:   {answer: true, keep: standsFor},

	Run:       {cost: limits.Challenge, keep: standsFor},
	Overtaken: {keep: standsFor},

	Arrival: {cost: limits.Arrival, alone: true, once: true},
	Playing: {cost: limits.Arrival, alone: true, once: true},
	Spoke:   {cost: limits.LobbyAlert, alone: true},

	Reported: {answer: true, urgent: true, keep: standsFor},
	Reminder: {urgent: true, keep: standsFor},
	Upcoming: {keep: standsFor},
	Winner:   {},
	Record:   {},

	Followed: {cost: limits.Arrival, once: true, keep: standsFor, live: true},
}

// Urgent reports whether a client should ring its bell for the kind.
func (k Kind) Urgent() bool { return rules[k].urgent }

// IsOffer reports whether the kind can be accepted or declined.
func (k Kind) IsOffer() bool { return k == Challenge || k == Invitation }
