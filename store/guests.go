package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const (
	// guestProgressKept is how long after a guest's last round their progress waits for them to take a name.
	guestProgressKept = 24 * time.Hour
	// The latest runs are kept: so many of one guest, and of all guests.
	runsPerGuest, maxGuestRuns = 20, 2000
)

// guestsSince is the time, in Unix microseconds, up to which guests' rows are void.
// A single server gives guests' IDs out again after a restart.
func (s *Store) guestsSince() int64 {
	return max(s.opened.UnixMicro(), time.Now().Add(-guestProgressKept).UnixMicro())
}

// signUps has the accounts that guests have lately become, for their rounds that are still to be stored.
type signUps struct {
	mu      sync.Mutex
	byGuest map[int64]signUp
}

type signUp struct {
	account int64
	time    time.Time
}

func (u *signUps) add(guest, account int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.byGuest == nil {
		u.byGuest = map[int64]signUp{}
	}
	maps.DeleteFunc(u.byGuest, func(_ int64, old signUp) bool { return time.Since(old.time) > guestProgressKept })
	u.byGuest[guest] = signUp{account, time.Now()}
}

func (u *signUps) follow(id int64) int64 {
	u.mu.Lock()
	defer u.mu.Unlock()
	if became, found := u.byGuest[id]; found {
		return became.account
	}
	return id
}

// saveGains keeps a round's best runs and progress. Those of a guest who has signed up go to their account.
func (s *Store) saveGains(tx *sql.Tx, played *round.Result, stakes []rating.Stake) error {
	r := new(*played)
	r.Standings = slices.Clone(r.Standings)
	for i, each := range r.Standings {
		r.Standings[i].ID = s.ledger.merges.follow(s.ledger.signUps.follow(each.ID))
		if each.ID >= 0 {
			continue
		}
		if r.Started.Before(s.opened) {
			r.Standings[i].ID = 0 // theirs may be another guest's by now
		}
		if err := errors.Join(s.ledger.markPlayed(tx, r.Standings[i].ID, r.Room.Game), s.keepGuestRun(tx, r, r.Standings[i])); err != nil {
			return err
		}
	}
	if err := s.saveBests(tx, r, stakes); err != nil {
		return err
	}
	return s.saveProgress(tx, r, stakes)
}

// keepGuestRun stores only what [Store.saveBests] reads, which names nobody.
func (s *Store) keepGuestRun(tx *sql.Tx, r *round.Result, own round.Standing) error {
	score, scored := r.Score(own)
	if own.ID >= 0 || own.Bot || !scored || r.Board() == (round.Board{}) {
		return nil
	}
	run := round.Result{
		Room: spec.Room{Options: spec.Options{Game: r.Room.Game, Mode: r.Room.Mode}}, Map: r.Map, Ended: r.Ended,
		Day: r.Day, Records: r.Records, Timed: r.Timed, Rules: r.Rules, Standings: make([]round.Standing, len(r.Standings)),
	}
	run.Standings[0] = round.Standing{Points: own.Points, Milliseconds: own.Milliseconds, Medal: own.Medal, Track: own.Track}
	if own.Reached() != "" {
		run.Standings[0].Figures = own.Figures[:1]
	}
	board, _ := json.Marshal(BoardKey{Game: r.Room.Game, Mode: r.Room.Mode, Board: r.Board()}) // plain values
	result, _ := json.Marshal(run)
	_, err := tx.Exec(`
		DELETE FROM guest_runs WHERE saved <= ?7;
		INSERT INTO guest_runs VALUES (?1, ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT DO UPDATE SET points = ?3, milliseconds = ?4, saved = ?5, result = ?6 WHERE (?4, -?3) < (milliseconds, -points);
		DELETE FROM guest_runs WHERE rowid IN (SELECT rowid FROM guest_runs WHERE guest = ?1 ORDER BY saved DESC LIMIT -1 OFFSET ?8);
		DELETE FROM guest_runs WHERE rowid IN (SELECT rowid FROM guest_runs ORDER BY saved DESC LIMIT -1 OFFSET ?9)`,
		own.ID, string(board), score.Points, score.Milliseconds, time.Now().UnixMicro(), string(result), s.guestsSince(), runsPerGuest, maxGuestRuns)
	return err
}

// KeepProgress adds a guest's progress, best runs, chat and reports to the account that they have signed in to.
// So it does with those of their rounds that are stored later.
func (s *Store) KeepProgress(ctx context.Context, guest, account int64) error {
	if guest >= 0 {
		return errors.New("only a guest's progress can be kept")
	}
	s.ledger.signUps.add(guest, account)
	// A round that is being stored meanwhile is seen only by the next writer.
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.claimGuestText(tx, guest, account); err != nil {
			return err
		}
		record, err := s.loadProgress(ctx, tx, guest)
		if err != nil || record.Games == nil {
			return err
		}
		for game := range record.Games {
			if err := s.ledger.markPlayed(tx, account, game); err != nil {
				return err
			}
		}
		if err := s.moveGuestRuns(ctx, tx, guest, account); err != nil {
			return err
		}
		return s.moveProgress(ctx, tx, guest, account)
	})
}

func (s *Store) moveGuestRuns(ctx context.Context, tx *sql.Tx, guest, account int64) error {
	runs, err := list(ctx, tx, func(data *[]byte) []any { return []any{data} },
		`SELECT result FROM guest_runs WHERE guest = ? AND saved > ? ORDER BY saved`, guest, s.guestsSince())
	if err != nil {
		return err
	}
	for _, data := range runs {
		var r round.Result
		if err := json.Unmarshal(data, &r); err != nil {
			return err
		}
		r.Standings[0].ID = account
		if err := s.saveBests(tx, &r, make([]rating.Stake, len(r.Standings))); err != nil {
			return err
		}
	}
	_, err = tx.Exec(`DELETE FROM guest_runs WHERE guest = ?`, guest)
	return err
}
