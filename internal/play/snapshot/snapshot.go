// Package snapshot is a room as a value, and the log that holds one: a first entry with
// all of it, and then entries with what has changed. The same log carries a room over a
// restart, a crash and a move between nodes. It knows nothing of where the entries are kept.
//
// What a release has stored must open in every later one. So a field here, or in a
// type that one holds, may be added, and never gets another JSON name, type or meaning.
package snapshot

import (
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/play/grace"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Room is one between two ticks.
type Room struct {
	State *State
	Clock
	Progress
	// Unreported are the round's kills until a person has played it for long enough to be sure of a result.
	Unreported []room.Kill
	// CutShort is the result if the round does not go on. It is nil unless it has a person in it.
	CutShort *round.Result
	// Missed is set by whoever restores a room, to how long it may have run on after this.
	Missed time.Duration
}

// A Clock is what each tick changes.
type Clock struct {
	Time       time.Time `json:"time"`
	Tick       uint32    `json:"tick"`
	TicksLeft  int       `json:"ticksLeft,omitempty"`
	PauseTicks int       `json:"pauseTicks,omitempty"`
	// Kills counts the round's.
	Kills int `json:"kills,omitempty"`
}

// Progress is the part of a [round.Journal] that grows with each tick.
type Progress struct {
	Ticks     int                        `json:"ticks,omitempty"`
	Inputs    Inputs                     `json:"inputs,omitempty"`
	Answers   []round.Change[sim.Answer] `json:"answers,omitempty"`
	Checksums []uint32                   `json:"checksums,omitempty"`
}

// A State is all of a room that most ticks leave as it is.
type State struct {
	Room    spec.Room  `json:"room"`
	Kept    *spec.Kept `json:"kept,omitempty"`
	Claimed bool       `json:"claimed,omitempty"`
	Stored  bool       `json:"stored,omitempty"`
	Players []Player   `json:"players,omitempty"`
	// Watchers has the queue first, in order.
	Watchers  []Member     `json:"watchers,omitempty"`
	Arrivals  int          `json:"arrivals,omitempty"`
	Knocking  []string     `json:"knocking,omitempty"`
	History   room.History `json:"history,omitempty"`
	Greeting  string       `json:"news,omitempty"`
	Reserved  []int64      `json:"reserved,omitempty"`
	StaysOpen bool         `json:"staysOpen,omitempty"`

	Number     int                  `json:"number"`
	MapIndex   int                  `json:"mapIndex,omitempty"`
	Arena      sim.Map              `json:"arena"`
	Day        round.Day            `json:"day,omitempty"`
	Phase      room.Phase           `json:"phase"`
	PausePhase room.Phase           `json:"pausePhase,omitempty"`
	Starting   bool                 `json:"starting,omitempty"`
	Restarting bool                 `json:"restarting,omitempty"`
	Entrants   map[int64]room.Party `json:"entrants,omitempty"`
	RoundID    int64                `json:"roundID,omitempty"`
	LastResult int64                `json:"lastResult,omitempty"`
	SoloPause  grace.Pause          `json:"soloPause,omitzero"`
	// Round is nil until its first step.
	Round *Round `json:"round,omitempty"`
}

// A Round is the rest of the journal, and any result.
type Round struct {
	Setup   round.Setup                    `json:"setup"`
	Lineups []round.Change[round.Occupant] `json:"lineups,omitempty"`
	Started time.Time                      `json:"started"`
	Result  *round.Result                  `json:"result,omitempty"`
	Stakes  []rating.Stake                 `json:"stakes,omitempty"`
}

// A Player is a person with a seat, or a built-in bot.
type Player struct {
	Person room.Person `json:"person"`
	Seat   sim.Seat    `json:"seat"`
	// Member is nil for a built-in bot, and for a person who is away.
	Member *Member `json:"member,omitempty"`
	// Address, with the way that they came, is all that a guest is known by on coming back.
	Address   netip.Prefix `json:"address,omitzero"`
	Arrived   int          `json:"arrived,omitempty"`
	Chosen    sim.Team     `json:"chosen,omitempty"`
	Invited   bool         `json:"invited,omitempty"`
	Ready     bool         `json:"ready,omitempty"`
	Benched   bool         `json:"benched,omitempty"`
	Forfeited bool         `json:"forfeited,omitempty"`
	Newcomer  bool         `json:"newcomer,omitempty"`
	AsksPause bool         `json:"asksPause,omitempty"`
	// Mistakable marks a guest with secrets, whose seat no guest may take back.
	Mistakable  bool        `json:"mistakable,omitempty"`
	Unconfirmed bool        `json:"unconfirmed,omitempty"`
	Answered    uint32      `json:"answered,omitempty"`
	Answer      *sim.Answer `json:"answer,omitempty"`
}

// A Member is a connection.
type Member struct {
	Person room.Person `json:"person"`
	// Token is empty for a connection that ends with the process that runs the room.
	Token      string      `json:"token,omitempty"`
	InputEpoch uint32      `json:"inputEpoch,omitempty"`
	Origin     spec.Origin `json:"origin"`
	Side       sim.Team    `json:"side,omitempty"`
	Arrived    int         `json:"arrived,omitempty"`
	Queued     int         `json:"queued,omitempty"`
}

// InPlay reports whether the room is in the middle of a round.
func (s *State) InPlay() bool { return s.Round != nil && s.Phase == room.Playing }

// Members returns the players' connections, and then the spectators'.
func (s *State) Members() (members []Member) {
	for _, p := range s.Players {
		if p.Member != nil {
			members = append(members, *p.Member)
		}
	}
	return append(members, s.Watchers...)
}

// SetJournal needs a State with a Round, as does Journal.
func (r *Room) SetJournal(j round.Journal) {
	r.State.Round.Setup, r.State.Round.Lineups = j.Setup, j.Lineups
	r.Progress = Progress{j.Ticks, j.Inputs, j.Answers, j.Checksums}
}

// Journal puts the round's together again.
func (r *Room) Journal() round.Journal {
	played := r.State.Round
	return round.Journal{Setup: played.Setup, Lineups: played.Lineups, Ticks: r.Ticks, Inputs: r.Inputs, Answers: r.Answers, Checksums: r.Checksums}
}

// Match is the ID of the round, once it has had a step.
func (r *Room) Match() int64 {
	if r.State.Round == nil {
		return 0
	}
	return r.State.Round.Setup.ID
}

// GivenUp is CutShort, unrated, for a round that cannot go on through no fault of its players.
func (r *Room) GivenUp() *round.Result {
	result := *r.CutShort
	result.Room.Rated, result.Replay = false, ""
	return &result
}
