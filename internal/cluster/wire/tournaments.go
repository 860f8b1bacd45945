package wire

import (
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// These go to the home's director.
var (
	CreateTournament = endpoint[NewTournament, None]("tournament-create")
	ChangeTournament = endpoint[NewTournament, None]("tournament-change")
	// OrderTournament is answered with a line that says what was done.
	OrderTournament  = endpoint[TournamentOrder, string]("tournament-order")
	EnterTournament  = endpoint[TournamentEntry, TournamentHead]("tournament-enter")
	LookupTournament = endpoint[string, TournamentHead]("tournament-lookup")
	// FetchTournament is LookupTournament with the matches, however many they are.
	FetchTournament = endpoint[string, tournament.Live]("tournament-fetch")
	ListTournaments = endpoint[tournament.Actor, []Protobuf]("tournament-list")
	ListEvents      = endpoint[None, []tournament.Event]("tournament-events")
)

// These go to an edge. A call that comes twice seats nobody twice.
var (
	RankForMatch = endpoint[tournament.MatchCall, tournament.Rank]("tournament-rank")
	SeatInMatch  = endpoint[Seating, None]("tournament-seat")
)

var (
	// FollowedTournaments has the names of those that each edge's connections follow.
	FollowedTournaments = list[string, bool]("followed-tournaments")
	// Brackets has those tournaments, which only the home sets.
	Brackets = list[BracketKey, BracketPart]("brackets")
)

// Protobuf is a message of the players' protocol, whose schema keeps it compatible.
type Protobuf []byte

// A NewTournament asks for one, or for another plan for one.
type NewTournament struct {
	By   tournament.Actor `json:"by"`
	Plan bracket.Plan     `json:"plan"`
}

// A TournamentOrder holds a protocol.OrderTournament.
type TournamentOrder struct {
	By    tournament.Actor `json:"by"`
	Order Protobuf         `json:"order"`
}

// A TournamentEntry asks to enter one.
type TournamentEntry struct {
	By   tournament.Actor `json:"by"`
	Name string           `json:"name"`
}

// A TournamentHead leaves out the matches of a large league, which the node that asks may have already.
type TournamentHead struct {
	Live    tournament.Live `json:"live"`
	Partial bool            `json:"partial,omitzero"`
}

// A Seating is a call to a match of the tournament with a name.
type Seating struct {
	Name string               `json:"name"`
	Call tournament.MatchCall `json:"call"`
}

// A BracketKey names a match of a tournament, from 1, or with 0 all the rest of it.
// A league may have 2,016 matches, and a change sends only those that it touches.
type BracketKey struct {
	Tournament string `json:"tournament"`
	Match      int    `json:"match"`
}

// A BracketPart has either a match or the rest.
type BracketPart struct {
	Match *bracket.Match   `json:"match,omitempty"`
	Rest  *tournament.Live `json:"rest,omitempty"`
	// Stamp is that of the copy in which a match last changed. The rest has the sum of
	// its matches' stamps, which shows whether the parts belong together.
	Stamp int64 `json:"stamp"`
}
