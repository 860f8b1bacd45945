package room

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/saved"
)

// An inheritance is a room as its log has it.
type inheritance struct {
	// state is nil if the room never opened, or has closed.
	state      *roomState
	clock      checkpoint
	journal    round.Journal
	cutShort   *round.Result
	unreported []Kill
	// reports may not have reached the home node's queue.
	reports []sentReport

	// stage has the round, played again up to the last entry, unless differs says why not.
	stage   stage
	differs error
}

func readLog(entries [][]byte) (*inheritance, error) {
	in := new(inheritance)
	var state, cutShort []byte
	var reports [][]byte
	for _, entry := range entries {
		var c checkpoint
		if err := gob.NewDecoder(bytes.NewReader(entry)).Decode(&c); err != nil {
			return nil, err
		}
		if c.Fresh || c.Closed {
			in.journal, in.unreported, state, cutShort = round.Journal{}, nil, nil, nil
		}
		if c.Passed {
			reports = nil
		}
		if c.State != nil {
			state = c.State
		}
		if c.CutShort != nil {
			cutShort = c.CutShort
		}
		j := &in.journal
		j.Ticks, j.Inputs, j.Answers, j.Checksums = c.Ticks, append(j.Inputs, c.Inputs...), append(j.Answers, c.Answers...), append(j.Checksums, c.Checksums...)
		in.unreported = append(in.unreported, c.Bots...)
		in.unreported = in.unreported[:min(c.Unreported, len(in.unreported))]
		in.clock, reports = c, append(reports, c.Reports...)
	}
	var errs []error
	read := func(data []byte, into any) {
		if data != nil {
			errs = append(errs, json.Unmarshal(data, into))
		}
	}
	read(state, &in.state)
	read(cutShort, &in.cutShort)
	in.reports = make([]sentReport, len(reports))
	for i, data := range reports {
		read(data, &in.reports[i])
	}
	if in.state != nil && in.state.Round != nil {
		in.journal.Setup, in.journal.Lineups = in.state.Round.Setup, in.state.Round.Lineups
	}
	return in, errors.Join(errs...)
}

// inPlay reports whether the room is in the middle of a round.
func (in *inheritance) inPlay() bool {
	return in.state != nil && in.state.Round != nil && in.state.Phase == Playing
}

// rebuild runs the game's code, and takes no lock.
func (in *inheritance) rebuild(h *Hub) {
	if in.state == nil {
		return
	}
	room := &saved.Room{Room: in.state.Room}
	for _, p := range in.state.Players {
		room.People = append(room.People, saved.Person{Seat: p.Seat})
	}
	played := in.state.Round
	in.differs = h.checkSaved(room)
	if in.differs != nil || played == nil {
		return
	}
	defer func() {
		if fault := recover(); fault != nil {
			in.differs = fmt.Errorf("the game failed: %v", fault)
		}
	}()
	game := h.game(room.Game)
	s := stage{game: game, number: in.state.Number, started: played.Started, kills: in.clock.Kills, unreported: in.unreported, result: played.Result}
	if s.result == nil {
		s.recorder = h.newRecorder(game)
	}
	s.Round, in.differs = round.Rebuild(game, in.journal, s.recorder.Tick)
	if in.differs == nil && s.Over() != (s.result != nil) {
		in.differs = round.ErrDiffers
	}
	if in.differs == nil {
		in.stage = s
	}
}

// reopen makes the room, under the hub's lock. Its members stay in it if their edges are live.
func (h *host) reopen(t *tenure, in *inheritance, live func(edge string) bool) *room {
	hub, state := h.hub, in.state
	r := hub.blankRoom(state.Kept)
	t.room, r.tenure = r, t
	r.mu.Lock()
	defer r.mu.Unlock()
	r.claimed, r.stored = state.Claimed, state.Stored
	if r.stored {
		hub.setKept(state.Room.Name, r.kept)
		r.kept = hub.kept[state.Room.Name]
	}
	r.Room, r.game = state.Room, hub.game(state.Room.Game)
	if in.differs != nil {
		r.Room = hub.fit(r.Room)
		r.game = hub.game(r.Game)
	}
	r.mode, r.arena, r.day, r.mapIndex, r.panelStale = r.ModeOf(r.game), state.Arena, state.Day, state.MapIndex, true
	r.arrivals, r.knocking, r.history, r.news, r.reserved, r.staysOpen = state.Arrivals, state.Knocking, state.History, state.News, state.Reserved, state.StaysOpen
	r.tick, r.number, r.phase, r.ticksLeft = in.clock.Tick, state.Number, state.Phase, in.clock.TicksLeft
	r.starting, r.restarting, r.roundID, r.lastResult = state.Starting, state.Restarting, state.RoundID, state.LastResult
	hub.rooms[r.Name] = r

	for _, p := range state.Players {
		h.reseat(r, p, &in.stage, live)
	}
	for _, each := range state.Watchers {
		if m := h.reenter(each, live); m != nil {
			r.addWatcher(m, each.Queued != 0)
			m.keepStint(each.Stint)
		} else if each.Queued != 0 {
			r.holdTicket(returnerOf(each.Person.ID, each.Origin.Address, each.Person.Via), ticket{each.Arrived, each.Queued}, seatKept)
		}
	}
	r.entrants = map[int64]entrant{}
	for id, e := range state.Entrants {
		who := hub.people[e.ID]
		if who == nil {
			who = newIdentity(e.ID, e.Name)
		}
		r.entrants[id] = entrant{persona{who, e.Bot, e.Via}, e.Seat}
	}
	r.resumeRound(in)
	return r
}

func (r *room) resumeRound(in *inheritance) {
	s, state := &in.stage, in.state
	if in.cutShort != nil && in.differs != nil && in.inPlay() {
		r.hub.config.Log.Warn("a round cannot go on, and is stored as cut short", "room", r.Name, "error", in.differs)
		in.cutShort.Room.Rated = false
		r.passOn(in.cutShort, nil, nil)
		r.broadcast(Event{Kind: Notice, Text: "The round could not go on, because the game has changed. It counts for nobody."})
	}
	switch {
	case in.differs != nil:
		r.applyChange()
	case s.result != nil:
		r.showResult(s, s.result)(state.Round.Stakes)
	case in.inPlay() && in.cutShort != nil && (state.PausePhase != "" || r.present() == 0 && r.people() > 0):
		// Everyone has lost their connection, as in a restart.
		r.pause = &pause{Round: &saved.Round{CutShort: in.cutShort}, phase: Waiting, ticksLeft: r.ticks(returnWithin)}
		if state.PausePhase != "" {
			r.pause.phase, r.pause.ticksLeft = state.PausePhase, in.clock.PauseTicks
		}
		r.pause.recorded = r.finishRecording(s.recorder, in.cutShort)
		for p := range r.everyone {
			p.awayTicks = r.ticks(seatKept - returnWithin)
		}
	}
}

func (h *host) reseat(r *room, state playerState, s *stage, live func(edge string) bool) {
	person, people := state.Person, h.hub.people
	if person.ID == 0 {
		r.seatBot(state.Seat)
		r.players[state.Seat].benched = state.Benched
		return
	}
	if people[person.ID] == nil {
		people[person.ID] = newIdentity(person.ID, person.Name)
	}
	who := people[person.ID]
	if who.player != nil {
		return // they have sat down in another room since
	}
	p := &player{
		persona: persona{who, person.Bot, person.Via}, room: r, seat: state.Seat, address: state.Address, arrived: state.Arrived,
		chosen: state.Chosen, invited: state.Invited, ready: state.Ready, forfeited: state.Forfeited,
		mistakable: state.Mistakable || state.HasSecrets, hasSecrets: state.HasSecrets, answered: state.Answered, answer: state.Answer,
	}
	r.players[p.seat], who.player = p, p
	if state.Member != nil {
		if m := h.reenter(*state.Member, live); m != nil {
			p.attach(m)
			m.keepStint(state.Member.Stint)
		}
	}
	p.benched = state.Benched
	if s.Round != nil && s.result == nil {
		p.turn = s.Turn(p.seat)
	}
	if state.Unconfirmed {
		h.confirmSeat(p)
	}
}

// reenter returns nil for a connection that has gone, or is in another room here.
func (h *host) reenter(state memberState, live func(edge string) bool) *Member {
	if former := h.member(state.At); !live(state.At.Edge) || former != nil && former.room != nil {
		return nil
	}
	m := h.enter(state.At, state.Person)
	m.origin, m.side, m.ticket = state.Origin, state.Side, ticket{state.Arrived, state.Queued}
	m.proxy.visit.Store(state.Visit)
	return m
}

// keepStint lets the member's edge go on numbering their inputs.
func (m *Member) keepStint(stint uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.proxy.stint = stint
}

// hasPlayer reports whether a call is for someone who had a seat, and now wants one.
func (in *inheritance) hasPlayer(c call) bool {
	if in.state == nil || c.Asker.ID == 0 || c.Join != nil && c.Join.Request.Watch {
		return false
	}
	return slices.ContainsFunc(in.state.Players, func(p playerState) bool {
		likeGuest := c.Join != nil && c.Asker.Guest() && p.Person.Guest() && p.Address == c.Join.Request.Origin.Address && p.Person.Via == c.Asker.Via
		return p.Person.ID == c.Asker.ID || likeGuest
	})
}
