package engine

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/snapshot"
)

// Restore opens a room from its snapshot, after a restart, a crash or a move from a peer.
// No room of its name may be open. Open is as in [Keeper], but cannot refuse.
//
// Members, by their tokens, are those whose connections have lasted. They keep their places,
// and the others' seats are kept for them. If no player is left, a round in play is paused.
// One that cannot go on under this engine's rules is reported as cut short.
func (e *Engine) Restore(recovered *RecoveredRoom, open func(*Room) Hooks, members map[string]*Member) {
	e.mu.Lock()
	defer e.mu.Unlock()
	r := e.newRoom(recovered.State.Kept)
	r.mu.Lock()
	r.hooks, r.stage = open(r), recovered.stage
	r.restoreState(recovered)
	e.rooms[r.Name] = r
	r.restorePeople(recovered.State, members)
	r.restoreRound(recovered)
	r.mu.Unlock()
	r.settle()
	e.running.Go(r.run)
}

func (r *Room) restoreState(recovered *RecoveredRoom) {
	e, state := r.engine, recovered.State
	r.Room, r.claimed, r.stored = state.Room, state.Claimed, state.Stored
	if r.stored {
		e.named.Put(r.Name, r.kept)
	}
	if recovered.Differs != nil {
		r.Room = e.Fit(r.Room)
	}
	r.game = e.Game(r.Game)
	r.mode, r.arena, r.day, r.mapIndex, r.panelStale = r.ModeOf(r.game), state.Arena, state.Day, state.MapIndex, true
	r.arrivals, r.knocking, r.history, r.greeting = state.Arrivals, state.Knocking, state.History, state.Greeting
	r.reserved, r.staysOpen = state.Reserved, state.StaysOpen
	r.number, r.phase, r.starting, r.restarting = state.Number, state.Phase, state.Starting, state.Restarting
	r.roundID, r.lastResult, r.soloPause = state.RoundID, state.LastResult, state.SoloPause

	// Its clients may have seen later ticks than the snapshot has.
	r.tick, r.ticksLeft = recovered.Tick+uint32(r.ticks(recovered.Missed)), recovered.TicksLeft
	if state.InPlay() {
		r.ticksLeft = max(0, r.ticks(r.RoundTime)-recovered.Ticks)
	}
}

func (r *Room) restorePeople(state *snapshot.State, members map[string]*Member) {
	for _, saved := range state.Players {
		r.restorePlayer(saved, members)
	}
	for _, saved := range state.Watchers {
		if m := restoreMember(saved, members); m != nil {
			r.addWatcher(m, saved.Queued != 0)
			m.keepInputEpoch(saved.InputEpoch)
		} else if saved.Queued != 0 {
			r.holdTicket(visitorOf(saved.Person.ID, saved.Origin.Address, saved.Person.Via), ticket{saved.Arrived, saved.Queued}, r.keptFor())
		}
	}
	for p := range r.everyone {
		p.awayTicks = r.ticks(room.KeptAfterDrop - r.keptFor())
		// While others play on, anyone may be at the door, as after any lost connection.
		p.mistakable = p.mistakable || p.hasSecrets && r.present() > 0
	}
	r.entrants = map[int64]entrant{}
	for id, party := range state.Entrants {
		r.entrants[id] = entrant{persona{r.engine.people.identify(party.Person), party.Bot, party.Via}, party.Seat}
	}
}

// keptFor is how long a restored room waits for those who are away.
func (r *Room) keptFor() time.Duration {
	if r.present() == 0 {
		return room.KeptAfterRestart
	}
	return room.KeptAfterDrop
}

func (r *Room) restorePlayer(saved snapshot.Player, members map[string]*Member) {
	person, people, s := saved.Person, r.engine.people, &r.stage
	if person.ID == 0 {
		r.seatBot(saved.Seat)
		r.players[saved.Seat].benched = saved.Benched
		return
	}
	who := people.identify(person)
	if who.player != nil {
		return // they have sat down in another room since
	}
	p := &player{
		persona: persona{who, person.Bot, person.Via}, room: r, seat: saved.Seat, address: saved.Address, arrived: saved.Arrived,
		chosen: saved.Chosen, invited: saved.Invited, ready: saved.Ready, forfeited: saved.Forfeited,
		mistakable: saved.Mistakable, answered: saved.Answered, answer: saved.Answer,
	}
	r.players[p.seat], people[p.id], who.player = p, who, p
	if saved.Member != nil {
		if m := restoreMember(*saved.Member, members); m != nil {
			p.attach(m)
			m.keepInputEpoch(saved.Member.InputEpoch)
		}
	}
	p.benched, p.newcomer, p.asksPause = saved.Benched, saved.Newcomer, saved.AsksPause
	if s.Round != nil && s.result == nil {
		p.turn, p.hasSecrets = s.Turn(p.seat), s.Private(p.seat)
	}
	if saved.Unconfirmed {
		p.confirm()
	}
}

// restoreMember returns nil for a connection that has gone, or has joined another room since.
func restoreMember(saved snapshot.Member, members map[string]*Member) *Member {
	m := members[saved.Token]
	if m == nil || m.closed || m.room != nil {
		return nil
	}
	m.origin, m.side, m.ticket = saved.Origin, saved.Side, ticket{saved.Arrived, saved.Queued}
	return m
}

// keepInputEpoch lets the member's client go on numbering their inputs.
func (m *Member) keepInputEpoch(epoch uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.inputEpoch = epoch
	m.client.Moved(m.room.Name, epoch)
}

func (r *Room) restoreRound(recovered *RecoveredRoom) {
	s, state := &r.stage, recovered.State
	deserted, played := r.present() == 0 && r.people() > 0, state.InPlay() && recovered.CutShort != nil
	switch {
	case recovered.Differs != nil:
		if played {
			r.giveUpRound(recovered)
		}
		r.applyChange()
	case deserted && !played:
		r.clearReady()
		r.newRound()
	case s.result != nil:
		r.showResult(s, s.result)(state.Round.Stakes)
	case played && (deserted || state.PausePhase != ""):
		r.pause = &pause{phase: state.PausePhase, ticksLeft: recovered.PauseTicks, cutShort: recovered.CutShort}
		if state.PausePhase == "" { // the snapshot's own may be some ticks old
			r.pause.cutShort = s.ResultSoFar(s.started, recovered.Time, r.nameOf)
		}
		if deserted {
			r.clearReady()
			r.pause.phase, r.pause.ticksLeft = room.Waiting, r.ticks(room.KeptAfterRestart)
		}
		for p := range r.everyone {
			p.turn, p.answered, p.answer = round.Turn{}, 0, nil // a paused round takes no answer, so it must be given again
			p.awayTicks = r.ticks(room.KeptAfterDrop - room.KeptAfterRestart)
		}
		r.pause.recorded = r.finishRecording(s.recorder, r.pause.cutShort)
	}
}

func (r *Room) giveUpRound(recovered *RecoveredRoom) {
	r.engine.config.Log.Warn("a round cannot go on, and is stored as cut short", "room", r.Name, "error", recovered.Differs)
	r.flushKills(&stage{unreported: recovered.Unreported})
	r.report(recovered.GivenUp(), nil, nil)
	r.greeting = "The round could not go on, because the game has changed. It counts for nobody."
	r.broadcast(room.Event{Kind: room.Notice, Text: r.greeting})
}
