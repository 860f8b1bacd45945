package snapshot

import (
	"encoding/json"
	"reflect"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
)

// A log starts afresh with each round, and after maxEntries if the journal is short.
const (
	maxEntries   = 120
	shortJournal = 4096 // inputs and checksums
)

// An Entry is one of a log's. Each kill and result is in the same entry as the stretch of
// journal that holds it. So whatever is stored from a log, the round that goes on from it has too.
type Entry struct {
	// Fresh says that the room needs no earlier entry, and Forwarded that no earlier report is still to be stored.
	Fresh     bool `json:"fresh,omitempty"`
	Forwarded bool `json:"forwarded,omitempty"`
	// Closed says that there is no room any more.
	Closed bool `json:"closed,omitempty"`
	// State and CutShort are nil where the last ones still hold. Any CutShort comes again with each State.
	State    *State        `json:"state,omitempty"`
	CutShort *round.Result `json:"cutShort,omitempty"`
	Reports  []Report      `json:"reports,omitempty"`
	// Sealed is the entry's [Personal] part.
	Sealed []byte `json:"sealed,omitempty"`

	Clock
	// Progress has the journal's length, and what it has gained.
	Progress
	// Unreported counts [Room.Unreported], and NewUnreported has those that no earlier entry has.
	Unreported    int         `json:"unreported,omitempty"`
	NewUnreported []room.Kill `json:"newUnreported,omitempty"`
}

// A Writer makes the entries of one log. Its zero value starts with a fresh one.
type Writer struct {
	last    *Room
	entries int
}

// Next returns the entry that brings the log up to a snapshot, which nobody may change afterwards.
// With last, the room is about to stop, and its result so far is brought up to the tick.
func (w *Writer) Next(now *Room, last bool) *Entry {
	before := w.last
	short := len(now.Inputs)+len(now.Checksums) < shortJournal
	outdated := before == nil || before.Match() != now.Match()
	e := &Entry{Fresh: outdated || w.entries >= maxEntries && short, Clock: now.Clock}
	if e.Fresh {
		before, w.entries = new(Room), 0
	}
	w.last = now
	w.entries++

	e.Progress = Progress{now.Ticks, now.Inputs[len(before.Inputs):], now.Answers[len(before.Answers):], now.Checksums[len(before.Checksums):]}
	e.Unreported, e.NewUnreported = len(now.Unreported), now.Unreported[min(len(before.Unreported), len(now.Unreported)):]
	if !reflect.DeepEqual(now.State, before.State) {
		e.State = now.State
	}
	if last || e.State != nil || now.Kills != before.Kills || before.CutShort == nil {
		e.CutShort = now.CutShort
	}
	return e
}

// Unchanged reports whether a snapshot differs from the last in no more than its clock.
func (w *Writer) Unchanged(now *Room) bool {
	return w.last != nil && now.Ticks == w.last.Ticks && reflect.DeepEqual(now.State, w.last.State)
}

// Add puts reports in the entry. Forwarded is as in the entry itself.
func (e *Entry) Add(reports []room.Report, forwarded bool) *Entry {
	e.Forwarded = forwarded
	for _, report := range reports {
		e.Reports = append(e.Reports, NewReport(report))
	}
	return e
}

// Replaces reports whether the entries before this one may be removed.
func (e *Entry) Replaces() bool { return e.Fresh && e.Forwarded }

// Encode returns JSON, with placeholders for accounts' names and with no chat.
func (e *Entry) Encode() []byte { return e.EncodeSealed(nil) }

// EncodeSealed is Encode with what that leaves out sealed beside it.
func (e *Entry) EncodeSealed(sealer Sealer) []byte {
	data, err := json.Marshal(e.anonymous(sealer))
	if err != nil {
		panic(err) // it has only fields that JSON takes
	}
	return data
}
