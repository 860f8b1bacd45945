package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

const (
	// ClosedReportLife is how long a report is kept after it is closed. An open one stays.
	ClosedReportLife = 30 * 24 * time.Hour
	// ReportLines is how many public lines a report takes, and how many others.
	ReportLines = 20
	// So many reports may be open: in all, from guests, and from one account or the guests at one address.
	maxOpenReports, maxGuestReports, maxOwnReports = 1000, 100, 10
	// ListedReports is how many a list has.
	ListedReports = 100
	// recentRound is how long ago a round may have ended, for a report that names none.
	recentRound = time.Hour
)

// notReported is SQL for a replay that no open report needs.
const notReported = `NOT EXISTS (SELECT 1 FROM reports WHERE closed IS NULL AND reports.match_id = replays.match_id)`

// These are SQL for the people of the report r.
var (
	reporterID = `coalesce(reporter, ` + validGuest("reporter_guest", "r.sent") + `)`
	reportedID = `coalesce(reported, ` + validGuest("reported_guest", "r.sent") + `)`
)

// A NewReport is what a player has against another.
type NewReport struct {
	Reporter Person `json:"reporter"`
	Reported Person `json:"reported"`
	Reason   string `json:"reason"`
	// Round is the last that the two shared, if that is known.
	Round int64 `json:"round,omitzero"`
	// Private has the lines of the reported player that reached the reporter and may not have been public.
	Private []ChatLine `json:"private,omitempty"`
	// SameAddress has the guests who share a limit with a reporter who is one.
	SameAddress []int64 `json:"sameAddress,omitempty"`
}

// A Report is a stored one, with its people as they are now.
type Report struct {
	ID       int64     `json:"id"`
	Time     time.Time `json:"time"`
	Reporter string    `json:"reporter"`
	Reported string    `json:"reported"`
	// Speaker, Reach, Guest, Banned and Muted are of the reported player. The first two are as in a [ChatLine].
	Speaker int64 `json:"speaker,omitzero"`
	Reach
	Guest  bool   `json:"guest"`
	Banned bool   `json:"banned"`
	Muted  bool   `json:"muted"`
	Reason string `json:"reason"`
	// Replay is empty if there was no round, or while it is in play.
	Replay string    `json:"replay"`
	Closed time.Time `json:"closed,omitzero"`
	// Lines are left out of a list.
	Lines []ChatLine `json:"lines,omitzero"`
}

// AddReport stores one with the reported player's latest public lines, and returns its ID. It refuses with [ErrTooMany].
func (s *Store) AddReport(ctx context.Context, r NewReport) (id int64, err error) {
	s.saveChat(false)
	err = s.write(ctx, func(tx *sql.Tx) error {
		reporter, reported := s.ledger.present(r.Reporter.ID), s.ledger.present(r.Reported.ID)
		if err := s.checkOpenReports(tx, reporter, r.SameAddress); err != nil {
			return err
		}
		// Without a round, it takes the player's latest that was public or had the reporter in it.
		err := mustAffect(tx, errNoAccount, `
			INSERT INTO reports (sent, reporter, reporter_guest, reporter_name, reported, reported_guest, reported_name, reason, match_id)
			SELECT ?1, nullif(max(?2, 0), 0), min(?2, 0), iif(?2 < 0, ?3, ''), nullif(max(?4, 0), 0), min(?4, 0), iif(?4 < 0, ?5, ''), ?6, coalesce(nullif(?7, 0), (
				SELECT m.id FROM entries e JOIN matches m ON m.id = e.match_id WHERE e.player = ?4 AND e.ended > ?8
				AND (m.public OR EXISTS (SELECT 1 FROM entries WHERE match_id = m.id AND player = ?2)) ORDER BY e.ended DESC LIMIT 1))
			WHERE (?2 < 0 OR ?2 IN (SELECT id FROM players)) AND (?4 < 0 OR ?4 IN (SELECT id FROM players))`,
			time.Now().UnixMicro(), reporter, r.Reporter.Name, reported, r.Reported.Name, r.Reason, r.Round, time.Now().Add(-recentRound).Unix())
		if err != nil {
			return err
		}
		if err := tx.QueryRow(`SELECT last_insert_rowid()`).Scan(&id); err != nil {
			return err
		}
		public, err := s.chatLog(context.WithoutCancel(ctx), tx, ChatQuery{Speaker: reported, Limit: ReportLines})
		private := slices.DeleteFunc(slices.Clone(r.Private), func(l ChatLine) bool {
			return slices.ContainsFunc(public, func(other ChatLine) bool { return other.ID == l.ID })
		})
		for _, l := range slices.Concat(public, private) {
			if err == nil {
				_, err = tx.Exec(`INSERT INTO report_lines VALUES (?, ?, ?, ?, ?, ?)`, id, l.ID, l.Time.UnixMicro(), l.Channel, l.Room, l.Text)
			}
		}
		return err
	})
	return id, err
}

func (s *Store) checkOpenReports(tx *sql.Tx, reporter int64, sameAddress []int64) error {
	var all, guests, own int
	ids, _ := json.Marshal(append([]int64{reporter}, sameAddress...)) // numbers always encode
	err := tx.QueryRow(`
		SELECT count(*), count(*) FILTER (WHERE reporter IS NULL), count(*) FILTER (WHERE `+reporterID+` IN (SELECT value FROM json_each(:ids)))
		FROM reports r WHERE closed IS NULL`, sql.Named("ids", string(ids)), s.openedArg()).Scan(&all, &guests, &own)
	switch {
	case err != nil:
		return err
	case reporter > 0 && own >= maxOwnReports:
		return refuse(ErrTooMany, "Not sent: %d reports of yours are still waiting for the admins.", own)
	case own >= maxOwnReports:
		return refuse(ErrTooMany, "Not sent: %d reports of guests at your address are still waiting for the admins.", own)
	case all >= maxOpenReports || reporter < 0 && guests >= maxGuestReports:
		return refuse(ErrTooMany, "Not sent: too many reports are waiting for the admins. Try again later.")
	}
	return nil
}

func (s *Store) reports(ctx context.Context, where string, key any) ([]Report, error) {
	return list(ctx, s.readers, func(r *Report) []any {
		return []any{&r.ID, unixTime{&r.Time}, &r.Reporter, &r.Reported, &r.Speaker, &r.Gone, &r.Guest, &r.Banned, &r.Muted, &r.Reason, &r.Replay, unixTime{&r.Closed}}
	}, `SELECT r.id, sent / 1000000, coalesce(author.name, reporter_name), coalesce(p.name, reported_name), `+reportedID+`,
			reported IS NULL AND reported_guest = 0, reported_guest <> 0, `+isBanned("p")+`, coalesce(p.muted_until, 0) > :now, reason, coalesce(replays.id, ''), closed
		FROM reports r LEFT JOIN players author ON author.id = reporter LEFT JOIN players p ON p.id = reported LEFT JOIN replays USING (match_id)
		WHERE `+where, sql.Named("now", time.Now().Unix()), s.openedArg(), sql.Named("key", key))
}

// Reports lists the open ones, or the closed ones, the newest first. Of too many open ones it takes
// each reporter's first before anyone's second, and older before newer, so that a flood hides only itself.
func (s *Store) Reports(ctx context.Context, closed bool) ([]Report, error) {
	if closed {
		return s.reports(ctx, `closed IS NOT NULL ORDER BY r.id DESC LIMIT :key`, ListedReports)
	}
	return s.reports(ctx, `r.id IN (
		SELECT o.id FROM reports o LEFT JOIN players sender ON sender.id = o.reporter WHERE o.closed IS NULL
		ORDER BY `+isBanned("sender")+`, row_number() OVER (PARTITION BY o.reporter, o.reporter_guest ORDER BY o.id), o.id LIMIT :key)
		ORDER BY r.id DESC`, ListedReports)
}

// Report returns one with its lines, or [ErrNotFound].
func (s *Store) Report(ctx context.Context, id int64) (Report, error) {
	found, err := s.reports(ctx, `r.id = :key`, id)
	if len(found) == 0 {
		return Report{}, cmp.Or(err, refuse(ErrNotFound, "There is no report %d.", id))
	}
	found[0].Lines, err = s.reportLines(ctx, `report = :key`, id)
	return found[0], err
}

func (s *Store) reportLines(ctx context.Context, where string, key any) ([]ChatLine, error) {
	return list(ctx, s.readers, (*ChatLine).fields, `
		SELECT line, l.sent, `+reportedID+`, coalesce(p.name, reported_name), reported IS NULL, channel, room, text
		FROM report_lines l JOIN reports r ON r.id = report LEFT JOIN players p ON p.id = reported
		WHERE `+where+` ORDER BY l.sent, l.rowid`, s.openedArg(), sql.Named("key", key))
}

// CloseReport closes an open one, or refuses with [ErrNotFound]. It returns the IDs of its people, or zero for a guest from before a restart.
func (s *Store) CloseReport(ctx context.Context, id int64) (reporter, reported int64, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		missing := refuse(ErrNotFound, "There is no open report %d.", id)
		if err := mustAffect(tx, missing, `UPDATE reports SET closed = ? WHERE id = ? AND closed IS NULL`, time.Now().Unix(), id); err != nil {
			return err
		}
		return tx.QueryRow(`SELECT `+reporterID+`, `+reportedID+` FROM reports r WHERE id = :id`, sql.Named("id", id), s.openedArg()).Scan(&reporter, &reported)
	})
	return reporter, reported, err
}

// keepOpenReports lets those about an account outlast it, with their reporter and their round. The reason goes, since it may name or quote the player.
func keepOpenReports(tx *sql.Tx, account int64) error {
	_, err := tx.Exec(`
		DELETE FROM report_lines WHERE report IN (SELECT id FROM reports WHERE reported = ?1);
		UPDATE reports SET reported = NULL, reported_name = ?2, reason = ?3 WHERE reported = ?1 AND closed IS NULL`,
		account, plaintext.DeletedName, "The player has deleted their account, which erased the reason and their lines.")
	return err
}
