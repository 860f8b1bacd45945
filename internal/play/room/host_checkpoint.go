package room

import (
	"bytes"
	"encoding/gob"
	"net/netip"
	"reflect"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A log starts afresh with each round, and after maxEntries if the journal is short.
const (
	maxEntries   = 120
	shortJournal = 4096 // inputs and checksums
)

// A checkpoint is an entry of a room's log, in gob. Nodes of two releases read each
// other's, so a field here or in what it holds may be added, but not renamed or retyped.
type checkpoint struct {
	// Fresh says that the room and its journal need no earlier entry, and Passed that
	// all earlier reports have reached the home node's queue.
	Fresh, Passed, Closed bool
	// State and CutShort are JSON, and empty where the last ones still hold. CutShort is
	// the result if the round cannot go on.
	State, CutShort []byte
	Reports         [][]byte

	Tick                  uint32
	TicksLeft, PauseTicks int
	// Kills counts the round's. The last Unreported of them wait for a person to play,
	// and Bots has those that no earlier entry has.
	Kills, Unreported int
	Bots              []Kill

	// Ticks is the journal's length. The rest is what it has gained.
	Ticks     int
	Inputs    []round.Change[sim.Input]
	Answers   []round.Change[sim.Answer]
	Checksums []uint32
}

// A roomState is all of a room that does not change with each tick.
type roomState struct {
	Room            spec.Room
	Kept            *spec.Kept
	Claimed, Stored bool
	Players         []playerState
	// Watchers has the queue first, in order.
	Watchers  []memberState
	Arrivals  int
	Knocking  []string
	History   []Event
	News      string
	Reserved  []int64
	StaysOpen bool

	Number, MapIndex     int
	Arena                sim.Map
	Day                  round.Day
	Phase, PausePhase    Phase
	Starting, Restarting bool
	Entrants             map[int64]Party
	RoundID, LastResult  int64
	// Round is nil until its first step.
	Round *roundState
}

type roundState struct {
	Setup   round.Setup
	Lineups []round.Change[round.Occupant]
	Started time.Time
	Result  *round.Result
	Stakes  []rating.Stake
}

type playerState struct {
	Person  Person
	Seat    sim.Seat
	Member  *memberState
	Address netip.Prefix
	Arrived int
	Chosen  sim.Team

	Invited, Ready, Benched, Forfeited  bool
	Mistakable, HasSecrets, Unconfirmed bool
	Answered                            uint32
	Answer                              *sim.Answer
}

type memberState struct {
	Person          Person
	At              connection
	Visit           uint64
	Stint           uint32
	Origin          spec.Origin
	Side            sim.Team
	Arrived, Queued int
}

// logged is how much of a room its log has.
type logged struct {
	state                      *roomState
	round                      int64
	entries                    int
	inputs, answers, checksums int
	kills                      int
	hasPeople                  bool
}

// save gathers what has happened since the last save.
func (t *tenure) save(r *room, s *stage) *save {
	t.urgent.Store(false)
	r.mu.Lock()
	defer r.mu.Unlock()
	var journal round.Journal
	if s.Round != nil && s.number == r.number && s.Started() {
		r.reassign(s)
		journal = s.Journal()
	}
	c := checkpoint{Tick: r.tick, TicksLeft: r.ticksLeft, Kills: s.kills, Ticks: journal.Ticks}
	if r.pause != nil {
		c.PauseTicks = r.pause.ticksLeft
	}
	l := &t.logged
	c.Fresh = l.state == nil || l.round != journal.ID || l.entries >= maxEntries && len(journal.Inputs)+len(journal.Checksums) < shortJournal
	if c.Fresh {
		*l = logged{}
	}
	c.Inputs, c.Answers, c.Checksums = journal.Inputs[l.inputs:], journal.Answers[l.answers:], journal.Checksums[l.checksums:]
	if journal.Ticks > 0 {
		c.Unreported, c.Bots = len(s.unreported), s.unreported[min(l.kills, len(s.unreported)):]
	}
	state := r.state(s, &journal)
	if !reflect.DeepEqual(state, l.state) {
		c.State = toJSON(state)
	}
	if r.unreported(s) && s.HasPeople() && (c.State != nil || s.kills != l.kills || !l.hasPeople) {
		c.CutShort = toJSON(s.ResultSoFar(s.started, time.Now(), r.nameOf))
	}
	*l = logged{state, journal.ID, l.entries + 1, len(journal.Inputs), len(journal.Answers), len(journal.Checksums), s.kills, journal.Ticks > 0 && s.HasPeople()}

	saved := t.encode(c)
	saved.round, saved.entry.Standing = journal.ID, roomlog.Shared
	if r.alone() {
		saved.entry.Standing = roomlog.Alone
	}
	return saved
}

// encode adds the reports that are waiting.
func (t *tenure) encode(c checkpoint) *save {
	t.mu.Lock()
	reports := t.reports
	t.reports = nil
	t.mu.Unlock()
	for _, r := range reports {
		c.Reports = append(c.Reports, toJSON(r))
	}
	c.Passed = t.unpassed.Load() == 0
	t.unpassed.Add(int64(len(reports)))
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(c); err != nil {
		panic(err) // it has only fields that gob takes
	}
	return &save{entry: roomlog.Entry{Data: data.Bytes(), Replaces: c.Fresh && c.Passed}, reports: reports, written: make(chan struct{})}
}

// alone reports whether the room has players, and all of them are on its own node.
func (r *room) alone() bool {
	self := r.hub.host.node.Self.ID
	here := total(r.count(func(p *player) bool { return isPresent(p) && p.member.proxy.Edge == self }))
	return here > 0 && here == r.present()
}

// state shares nothing that the room will change.
func (r *room) state(s *stage, journal *round.Journal) *roomState {
	state := &roomState{
		Room: r.Room, Claimed: r.claimed, Stored: r.stored, Arrivals: r.arrivals, Knocking: slices.Clone(r.knocking),
		History: slices.Clone(r.history), News: r.news, Reserved: r.reserved, StaysOpen: r.staysOpen,
		Number: r.number, MapIndex: r.mapIndex, Arena: r.arena, Day: r.day, Phase: r.phase, Starting: r.starting, Restarting: r.restarting,
		Entrants: map[int64]Party{}, RoundID: r.roundID, LastResult: r.lastResult,
	}
	if r.kept != nil {
		state.Kept = new(r.kept.Clone())
	}
	if r.pause != nil {
		state.PausePhase = r.pause.phase
	}
	for p := range r.everyone {
		state.Players = append(state.Players, p.state())
	}
	for _, m := range r.queue {
		state.Watchers = append(state.Watchers, m.state())
	}
	for _, m := range r.watchers {
		if !slices.Contains(r.queue, m) {
			state.Watchers = append(state.Watchers, m.state())
		}
	}
	for id, e := range r.entrants {
		state.Entrants[id] = Party{Person: e.person(), Seat: e.seat}
	}
	if journal.Ticks > 0 {
		state.Round = &roundState{Setup: journal.Setup, Lineups: journal.Lineups, Started: s.started, Result: s.result}
		if s.result != nil {
			state.Round.Stakes = *s.stakes.Load()
		}
	}
	return state
}

func (p *player) state() playerState {
	state := playerState{
		Person: p.person(), Seat: p.seat, Address: p.address, Arrived: p.arrived, Chosen: p.chosen,
		Invited: p.invited, Ready: p.ready, Benched: p.benched, Forfeited: p.forfeited,
		Mistakable: p.mistakable, HasSecrets: p.hasSecrets, Unconfirmed: p.unconfirmed,
	}
	// An answer that the journal lacks must be open to being given again.
	if p.answer != nil {
		state.Answered, state.Answer = p.answered, p.answer
	}
	if p.member != nil {
		state.Member = new(p.member.state())
	}
	return state
}

func (m *Member) state() memberState {
	m.mu.Lock()
	defer m.mu.Unlock()
	return memberState{m.who.person(), m.proxy.connection, m.proxy.visit.Load(), m.proxy.stint, m.origin, m.side, m.ticket.arrived, m.ticket.queued}
}
