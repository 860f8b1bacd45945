package snapshot

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// This file reads the two forms, both in gob, in which rooms were stored under schema 8.
// Gob goes by the names of Go's fields, here and in the types that these hold.

// A gobEntry is an [Entry] that a cluster left in NATS. Its byte slices are today's JSON.
type gobEntry struct {
	Fresh, Passed, Closed bool
	State, CutShort       []byte
	Reports               [][]byte
	Tick                  uint32
	TicksLeft, PauseTicks int
	Kills, Unreported     int
	Bots                  []room.Kill
	Ticks                 int
	Inputs                []round.Change[sim.Input]
	Answers               []round.Change[sim.Answer]
	Checksums             []uint32
}

func decodeGobEntry(data []byte) (*Entry, error) {
	var old gobEntry
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&old); err != nil {
		return nil, err
	}
	e := &Entry{
		Fresh: old.Fresh, Forwarded: old.Passed, Closed: old.Closed, Reports: make([]Report, len(old.Reports)),
		Clock:      Clock{Tick: old.Tick, TicksLeft: old.TicksLeft, PauseTicks: old.PauseTicks, Kills: old.Kills},
		Progress:   Progress{old.Ticks, old.Inputs, old.Answers, old.Checksums},
		Unreported: old.Unreported, NewUnreported: old.Bots,
	}
	var errs []error
	read := func(data []byte, into any) {
		if data != nil {
			errs = append(errs, json.Unmarshal(data, into))
		}
	}
	read(old.State, &e.State)
	read(old.CutShort, &e.CutShort)
	for i, report := range old.Reports {
		read(report, &e.Reports[i])
	}
	return e, errors.Join(errs...)
}

// A savedRoom is one that a single server left in its database as it stopped.
type savedRoom struct {
	spec.Room
	Tick   uint32
	Number int
	// People has the players, built-in bots among them, then the queue.
	People   []savedPerson
	Reserved []int64
	// Round is nil between rounds.
	Round *savedRound
}

type savedPerson struct {
	spec.Someone
	Bot        bool
	Via        string
	Address    netip.Prefix
	Mistakable bool
	Seat       sim.Seat
	Chosen     sim.Team
	Benched    bool
	Arrived    int
}

type savedRound struct {
	Journal  round.Journal
	Started  time.Time
	Kills    int
	Entrants []savedPerson
	CutShort *round.Result
}

func (p savedPerson) person() room.Person {
	return room.Person{ID: p.ID, Name: p.Name, Bot: p.Bot, Via: p.Via}
}

// ReadSavedRoom reads what a single server stored as it stopped. That form leaves out what
// is kept of a named room, which kept returns, or else nil.
func ReadSavedRoom(data []byte, kept func(name string) *spec.Kept) (log Log, err error) {
	var old savedRoom
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&old); err != nil {
		return log, err
	}
	state := &State{Room: old.Room, Number: old.Number, Reserved: old.Reserved, Phase: room.Waiting, Kept: kept(old.Name)}
	state.Stored = state.Kept != nil
	if !state.Stored && old.ID != 0 && old.Tournament == "" {
		state.Kept = &spec.Kept{Room: old.Room}
	}
	state.Claimed = state.Kept != nil
	state.addSaved(old.People)

	snap := &Room{State: state, Clock: Clock{Tick: old.Tick}}
	if played := old.Round; played != nil {
		state.Phase, state.PausePhase, state.Arena, state.RoundID = room.Playing, room.Waiting, played.Journal.Map, played.Journal.ID
		state.Round, state.Entrants = &Round{Started: played.Started}, map[int64]room.Party{}
		for _, p := range played.Entrants {
			state.Entrants[p.ID] = room.Party{Person: p.person(), Seat: p.Seat}
		}
		snap.Kills, snap.CutShort = played.Kills, played.CutShort
		snap.SetJournal(played.Journal)
	}
	err = log.add(new(Writer).Next(snap, true))
	return log, err
}

func (s *State) addSaved(people []savedPerson) {
	for _, p := range people {
		s.Arrivals = max(s.Arrivals, p.Arrived)
	}
	for _, p := range people {
		if p.Seat == sim.Nobody {
			s.Arrivals++
			s.Watchers = append(s.Watchers, Member{Person: p.person(), Origin: spec.Origin{Address: p.Address}, Arrived: p.Arrived, Queued: s.Arrivals})
			continue
		}
		s.Players = append(s.Players, Player{
			Person: p.person(), Seat: p.Seat, Address: p.Address, Arrived: p.Arrived, Chosen: p.Chosen, Benched: p.Benched, Mistakable: p.Mistakable,
		})
	}
}

// ReadSavedResult reads all that was left of such a room after a later crash: its round, cut short.
func ReadSavedResult(data []byte) (Log, error) {
	log := Log{Room: new(Room)}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&log.Room.CutShort); err != nil {
		return Log{}, err
	}
	log.GiveUp()
	return log, nil
}
