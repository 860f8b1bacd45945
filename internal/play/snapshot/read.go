package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A Log is what its entries add up to.
type Log struct {
	// Room is nil if it never opened, or has closed.
	Room *Room
	// Reports may not have been stored.
	Reports []Report
}

// Read takes a log's entries in order, of this release or an earlier one. If one is
// damaged, it returns the error and what came before, given up.
func Read(entries [][]byte) (Log, error) { return ReadSealed(entries, nil) }

// ReadSealed is Read with the names and chat that the sealer can still open.
func ReadSealed(entries [][]byte, sealer Sealer) (log Log, err error) {
	for i, data := range entries {
		var e *Entry
		if bytes.HasPrefix(data, []byte("{")) {
			err = json.Unmarshal(data, &e)
		} else {
			e, err = decodeGobEntry(data)
		}
		if err == nil {
			err = log.add(e.unsealed(sealer))
		}
		if err != nil {
			log.GiveUp()
			return log, fmt.Errorf("entry %d of a room's log: %w", i+1, err)
		}
	}
	return log, nil
}

// GiveUp is for a room that will not open again. Any round in play becomes a report, cut short.
func (log *Log) GiveUp() {
	if r := log.Room; r != nil && r.CutShort != nil {
		for _, kill := range r.Unreported {
			log.Reports = append(log.Reports, Report{Kill: &kill})
		}
		log.Reports = append(log.Reports, Report{Result: &Result{Round: r.GivenUp()}})
	}
	log.Room = nil
}

func (log *Log) add(e *Entry) error {
	if err := e.check(); err != nil {
		return err
	}
	if e.Forwarded {
		log.Reports = nil
	}
	log.Reports = append(log.Reports, e.Reports...)
	if e.Closed {
		log.Room = nil
		return nil
	}
	if e.Fresh || log.Room == nil {
		log.Room = new(Room)
	}
	r := log.Room
	if e.State != nil {
		r.State, r.CutShort = e.State, nil
		r.State.tagAddresses()
	}
	r.CutShort, r.Clock = cmp.Or(e.CutShort, r.CutShort), e.Clock
	r.Progress = Progress{e.Ticks, append(r.Inputs, e.Inputs...), append(r.Answers, e.Answers...), append(r.Checksums, e.Checksums...)}
	r.Unreported = append(r.Unreported, e.NewUnreported...)
	r.Unreported = r.Unreported[:max(0, min(e.Unreported, len(r.Unreported)))]
	if r.State == nil {
		return errors.New("the log does not start with a room")
	}
	if r.Time.IsZero() && r.CutShort != nil { // an entry in gob has no time
		r.Time = r.CutShort.Ended
	}
	if !r.State.InPlay() {
		r.CutShort = nil
	}
	return nil
}

// check refuses what would make its reader fail.
func (e *Entry) check() error {
	if slices.ContainsFunc(e.Reports, func(r Report) bool { return !r.Sound() }) {
		return errors.New("a report is neither a kill nor a result")
	}
	if e.State == nil {
		return nil
	}
	if e.State.Stored && e.State.Kept == nil {
		return errors.New("a named room has nothing kept")
	}
	for _, p := range e.State.Players {
		if p.Seat < 1 || p.Seat > sim.MaxSeats {
			return fmt.Errorf("there is no seat %d", p.Seat)
		}
	}
	return nil
}
