package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

const (
	// After each pass the eraser rests for leastRest, or restFactor times as long as the pass took.
	// So deleting takes at most a twentieth of a core, however many accounts a visitor deletes.
	leastRest  = time.Second
	restFactor = 19
	wipeBatch  = 256 // pages in one transaction

	personalTables = `tbl_name IN ('players', 'devices', 'recovery_codes', 'name_looks', 'settings', 'bans', 'admin_log', 'rooms', 'room_logs', 'inbox', 'lobby_chat',
		'chat_log', 'reports', 'report_lines')`
)

var errLogInUse = errors.New("a reader still needs the write-ahead log")

// An eraser removes what deleted accounts leave behind: in the unused bytes of pages, in the
// write-ahead log, and in the data folder's copies of the database. The table erasures
// says what is still to be done, so a pass that a crash cuts short runs again at the next start.
type eraser struct {
	store   *Store
	path    string
	log     *slog.Logger
	work    chan struct{}
	stop    chan struct{}
	stopped chan struct{}
}

func (s *Store) startEraser(path string, log *slog.Logger) {
	e := &eraser{store: s, path: path, log: log, work: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{})}
	s.eraser = e
	if err := e.cleanUpgraded(); err != nil {
		log.Warn("what was deleted earlier stays in the database's free space until the next start", "error", err)
	}
	e.wake()
	go e.run()
}

func (e *eraser) wake() {
	select {
	case e.work <- struct{}{}:
	default:
	}
}

func (e *eraser) run() {
	defer close(e.stopped)
	for warned := false; ; {
		select {
		case <-e.work:
		case <-e.stop:
			return
		}
		began := time.Now()
		err := e.pass(context.Background())
		if err != nil {
			e.wake()
		}
		if err != nil && !errors.Is(err, errLogInUse) && !warned {
			e.log.Warn("deleted accounts are not yet wiped from the database's files", "error", err)
			warned = true
		}
		warned = warned && err != nil
		select {
		case <-time.After(max(leastRest, restFactor*time.Since(began))):
		case <-e.stop:
			return
		}
	}
}

// close finishes what it can. The rest waits for the next start.
func (e *eraser) close() {
	close(e.stop)
	<-e.stopped
	if len(e.work) > 0 && e.store.Health() == nil {
		_ = e.pass(context.Background())
	}
}

func (e *eraser) pass(ctx context.Context) error {
	s := e.store
	ids, err := list(ctx, s.readers, func(id *int64) []any { return []any{id} }, `SELECT player FROM erasures WHERE NOT wiped AND player <> 0`)
	if err != nil || len(ids) == 0 {
		return err
	}
	erased, _ := json.Marshal(ids) // numbers always encode
	pages, err := pagesToWipe(ctx, s.readers, personalTables)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(pages, wipeBatch) {
		if err := s.write(ctx, func(tx *sql.Tx) error { return wipePages(tx, batch) }); err != nil {
			return err
		}
	}
	if isStaged(e.path) { // the data folder's copies are still to be done, by the server that opens it there
		return e.emptyLog()
	}
	if err := errors.Join(e.emptyLog(), e.eraseFromCopies(ctx, string(erased))); err != nil {
		return err
	}
	return s.write(ctx, execution(`
		DELETE FROM erasures WHERE NOT own AND player IN (SELECT value FROM json_each(?1));
		UPDATE erasures SET wiped = 1 WHERE player IN (SELECT value FROM json_each(?1))`, []any{string(erased)}))
}

// emptyLog tries the kind of checkpoint that waits for nobody first, so that a long reader holds up no write.
func (e *eraser) emptyLog() error {
	resume, paused := e.store.queries.Pause() // the second kind would wait for an admin's query
	if !paused {
		return errLogInUse
	}
	defer resume()
	for _, kind := range []string{"PASSIVE", "TRUNCATE"} {
		var busy bool
		var frames, copied int
		if err := e.store.writer.db.QueryRow(`PRAGMA wal_checkpoint(`+kind+`)`).Scan(&busy, &frames, &copied); err != nil {
			return err
		}
		if busy || copied < frames {
			return errLogInUse
		}
	}
	return nil
}

// cleanUpgraded runs once, for a database that was written before deletions were wiped.
func (e *eraser) cleanUpgraded() error {
	ctx := context.Background()
	var due bool
	if err := e.store.readers.QueryRow(`SELECT EXISTS (SELECT 1 FROM erasures WHERE player = 0)`).Scan(&due); err != nil || !due {
		return err
	}
	err := e.store.write(ctx, func(tx *sql.Tx) error { return errors.Join(tagAddresses(tx), wipeFile(tx)) })
	if err == nil {
		err = e.emptyLog()
	}
	if err != nil {
		return err
	}
	return e.store.write(ctx, execution(`DELETE FROM erasures WHERE player = 0`, nil))
}

// tagAddresses replaces the whole addresses that named rooms once had.
func tagAddresses(tx *sql.Tx) error {
	type row struct {
		name    string
		address netip.Prefix
		bars    []storedBar
	}
	rooms, err := list(context.Background(), tx, func(r *row) []any { return []any{&r.name, prefixText{&r.address}, jsonText{&r.bars}} }, `SELECT name, address, barred FROM rooms`)
	if err != nil {
		return err
	}
	for _, r := range rooms {
		for i := range r.bars {
			r.bars[i].Address = spec.AddressTag(r.bars[i].Address)
		}
		barred, _ := json.Marshal(r.bars) // plain values
		address, _ := spec.AddressTag(r.address).MarshalText()
		if _, err := tx.Exec(`UPDATE rooms SET address = ?, barred = ? WHERE name = ?`, string(address), string(barred), r.name); err != nil {
			return fmt.Errorf("room %s: %w", r.name, err)
		}
	}
	return nil
}
