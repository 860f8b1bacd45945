package engine

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
)

// Snapshot returns the room as it is between two ticks. Only the room's goroutine may call
// it, from a hook. It shares nothing that the room will change.
func (r *Room) Snapshot() *snapshot.Room {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.stage
	snap := &snapshot.Room{State: r.state(), Clock: snapshot.Clock{Time: time.Now(), Tick: r.tick, TicksLeft: r.ticksLeft}}
	if r.pause != nil {
		snap.PauseTicks, snap.State.PausePhase = r.pause.ticksLeft, r.pause.phase
	}
	if s.Round == nil || s.number != r.number || !s.Started() {
		return snap
	}
	r.reassign(s)
	journal := s.Journal()
	snap.Kills, snap.Unreported = s.kills, slices.Clip(s.unreported)
	snap.State.Round = &snapshot.Round{Started: s.started, Result: s.result}
	snap.SetJournal(journal)
	switch {
	case s.result != nil:
		snap.State.Round.Stakes = *s.stakes.Load()
	case r.pause != nil:
		snap.CutShort = r.pause.cutShort
	case s.HasPeople() || r.people() > 0: // someone who has only just come is in the result too, until they leave
		if result := s.ResultSoFar(s.started, snap.Time, r.nameOf); result.HasPeople() {
			snap.CutShort = result
		}
	}
	return snap
}

func (r *Room) state() *snapshot.State {
	state := &snapshot.State{
		Room: r.Room, Claimed: r.claimed, Stored: r.stored, Arrivals: r.arrivals, Knocking: slices.Clone(r.knocking),
		History: slices.Clone(r.history), Greeting: r.greeting, Reserved: r.reserved, StaysOpen: r.staysOpen,
		Number: r.number, MapIndex: r.mapIndex, Arena: r.arena, Day: r.day, Phase: r.phase, Starting: r.starting, Restarting: r.restarting,
		Entrants: map[int64]room.Party{}, RoundID: r.roundID, LastResult: r.lastResult, SoloPause: r.soloPause,
	}
	if r.kept != nil {
		state.Kept = new(r.kept.Clone())
	}
	for p := range r.everyone {
		state.Players = append(state.Players, p.snapshot())
	}
	for _, m := range r.queue {
		state.Watchers = append(state.Watchers, m.snapshot())
	}
	for _, m := range r.watchers {
		if !slices.Contains(r.queue, m) {
			state.Watchers = append(state.Watchers, m.snapshot())
		}
	}
	for id, e := range r.entrants {
		state.Entrants[id] = room.Party{Person: e.person(), Seat: e.seat}
	}
	return state
}

func (p *player) snapshot() snapshot.Player {
	saved := snapshot.Player{
		Person: p.person(), Seat: p.seat, Address: p.address, Arrived: p.arrived, Chosen: p.chosen,
		Invited: p.invited, Ready: p.ready, Benched: p.benched, Forfeited: p.forfeited,
		Mistakable: p.mistakable || p.hasSecrets && p.hasLookalike(), Unconfirmed: p.unconfirmed, Newcomer: p.newcomer, AsksPause: p.asksPause,
	}
	// An answer that the journal lacks must be open to being given again.
	if p.answer != nil {
		saved.Answered, saved.Answer = p.answered, p.answer
	}
	if p.member != nil {
		saved.Member = new(p.member.snapshot())
	}
	return saved
}

// hasLookalike reports whether the player is a guest whom another guest in the room would pass for.
func (p *player) hasLookalike() bool {
	own := visitorOf(p.id, p.address, p.via)
	alike := func(other *player) bool {
		return other != p && isPerson(other) && visitorOf(other.id, other.address, other.via) == own
	}
	return p.id < 0 && (total(p.room.count(alike)) > 0 || slices.ContainsFunc(p.room.watchers, func(m *Member) bool { return m.visitor() == own }))
}

func (m *Member) snapshot() snapshot.Member {
	m.mu.Lock()
	defer m.mu.Unlock()
	return snapshot.Member{
		Person: m.who.person(), Token: m.engine.config.Peers.Token(m.client), InputEpoch: m.inputEpoch,
		Origin: m.origin, Side: m.side, Arrived: m.ticket.arrived, Queued: m.ticket.queued,
	}
}
