package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"net/netip"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// A write is one that waits in the queue. It is a plain value, so that it can wait in a file too.
// Later releases read that file, so no tag may change.
type write struct {
	// Number rises with each write, also from one run to the next.
	Number int64 `json:"number"`

	// One of these is set, or a tournament together with the result that changed it.
	Kill       *Kill               `json:"kill,omitempty"`
	Result     *round.Result       `json:"result,omitempty"`
	Tournament *bracket.Tournament `json:"tournament,omitempty"`
	Replay     *Replay             `json:"replay,omitempty"`
	Log        *logChange          `json:"log,omitempty"`
	Admin      *AdminLine          `json:"admin,omitempty"`
	Sanction   *queuedSanction     `json:"sanction,omitempty"`
	Setting    *setting            `json:"setting,omitempty"`
	Seen       *lastSeen           `json:"seen,omitempty"`
	Visit      *VisitCount         `json:"visit,omitempty"`
	Room       *spec.Kept          `json:"room,omitempty"`
	ForgetRoom string              `json:"forgetRoom,omitempty"`
	// repair is work that the next start would find to do again, so it needs no file.
	repair change

	rated func([]rating.Stake)
	// Only the queue's goroutine uses filed. It sets rejected before the write counts as stored.
	filed    bool
	rejected error
}

func (s *Store) apply(tx *sql.Tx, w *write) error {
	switch {
	case w.Kill != nil:
		return s.ledger.saveKill(tx, *w.Kill)
	case w.Tournament != nil:
		if err := s.ledger.saveTournament(tx, w.Tournament); err != nil || w.Result == nil {
			return err
		}
		fallthrough
	case w.Result != nil:
		return s.recording(w.Result, w.rated)(tx)
	case w.Replay != nil:
		return s.ledger.saveReplay(tx, w.Replay)
	case w.Log != nil:
		return s.ledger.saveLogChange(tx, w.Log)
	case w.Admin != nil:
		return s.ledger.saveAdminLine(tx, *w.Admin)
	case w.Sanction != nil:
		return w.Sanction.whole().save(tx)
	case w.Setting != nil:
		return w.Setting.save(tx)
	case w.Seen != nil:
		return w.Seen.save(tx)
	case w.Visit != nil:
		return s.ledger.saveVisit(tx, w.Visit)
	case w.Room != nil:
		return s.ledger.saveRoom(tx, *w.Room)
	case w.ForgetRoom != "":
		return execution(`DELETE FROM rooms WHERE name = ?`, []any{w.ForgetRoom})(tx)
	case w.repair != nil:
		return w.repair(tx)
	}
	return errors.New("it is of no known kind")
}

// A writeKey says what a write is about. Among settings, the empty name stands for the time last seen.
type writeKey struct {
	player, log, tournament int64
	setting, room           string
	address                 netip.Prefix
	sanction, mute          bool
}

// key is zero unless a later write may make this one needless. Replaces says that this one does so to the earlier ones.
func (w *write) key() (key writeKey, replaces bool) {
	switch {
	case w.Log != nil:
		return writeKey{log: w.Log.ID}, w.Log.Replaces
	case w.Tournament != nil && w.Result == nil:
		return writeKey{tournament: w.Tournament.ID}, true
	case w.Sanction != nil:
		return w.Sanction.writeKey(), true
	case w.Setting != nil:
		return writeKey{player: w.Setting.Player, setting: w.Setting.Name}, !w.Setting.Late
	case w.Seen != nil:
		return writeKey{player: w.Seen.Player}, true
	case w.Room != nil:
		return writeKey{room: w.Room.Name}, true
	}
	return writeKey{room: w.ForgetRoom}, true
}

// minor writes are those that visitors can make at will. They have a smaller share of the room, so that they crowd out no result.
func (w *write) minor() bool {
	return w.Setting != nil || w.Seen != nil || w.Visit != nil || w.Room != nil || w.ForgetRoom != ""
}

// decisive writes are results and brackets, which no other kind may crowd out.
func (w *write) decisive() bool { return w.Result != nil || w.Tournament != nil }

// size is about what the write takes in memory, in bytes.
func (w *write) size() int {
	const overhead, standing, row = 400, 600, 200
	size := overhead
	if w.Result != nil {
		size += standing * (1 + len(w.Result.Standings))
		for _, s := range w.Result.Standings {
			size += len(s.Track)
		}
	}
	switch {
	case w.Tournament != nil:
		size += row * (len(w.Tournament.Matches) + len(w.Tournament.Entrants))
	case w.Log != nil:
		size += len(w.Log.Entry)
	case w.Setting != nil:
		size += len(w.Setting.Value)
	case w.Room != nil:
		size += row * (2 + len(w.Room.Barred))
	}
	return size
}

func (w *write) encode() []byte {
	data, err := json.Marshal(w)
	if err != nil {
		panic(err) // it has only fields that JSON takes
	}
	return data
}
