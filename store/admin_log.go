package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// An AdminLine is something that an admin did.
type AdminLine struct {
	// Token is zero, or tells a line that has come before from a new one.
	Token  int64     `json:"token,omitzero"`
	Time   time.Time `json:"time,omitzero"`
	Admin  string    `json:"admin"`
	Action string    `json:"action"`
	Target string    `json:"target"`
	Detail string    `json:"detail"`
	// By is the admin's account, if any, and About has those that Target and Detail name.
	// The line loses those names when the accounts are deleted.
	By    int64   `json:"by,omitzero"`
	About []int64 `json:"about,omitzero"`
}

// LogAdmin records a line, by default at the present time. The write is queued.
func (s *Store) LogAdmin(line AdminLine) {
	line.Time = cmp.Or(line.Time, time.Now())
	s.queue.add(&write{Admin: &line})
}

// saveAdminLine does for an account that has gone already what the trigger erase_player does for the others.
func (l *ledger) saveAdminLine(tx *sql.Tx, line AdminLine) error {
	type link struct {
		Player int64
		Acted  bool
	}
	var links []link
	for i, id := range append([]int64{line.By}, line.About...) {
		if id <= 0 {
			continue
		}
		named := link{l.merges.follow(id), i == 0}
		var exists bool
		if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM players WHERE id = ?)`, named.Player).Scan(&exists); err != nil {
			return err
		}
		switch {
		case exists:
			links = append(links, named)
		case named.Acted:
			_, key, _ := strings.Cut(line.Admin, " ")
			line.Admin = strings.TrimSpace(plaintext.DeletedName + " " + key)
		case strings.HasPrefix(line.Action, "tournament "):
			line.Detail = ""
		default:
			line.Target, line.Detail = plaintext.DeletedName, ""
		}
	}
	var id int64
	err := tx.QueryRow(`
		INSERT INTO admin_log (token, time, admin, action, target, detail) VALUES (nullif(?, 0), ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id`,
		line.Token, line.Time.Unix(), line.Admin, line.Action, line.Target, line.Detail).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	for i := 0; i < len(links) && err == nil; i++ {
		_, err = tx.Exec(`INSERT INTO admin_log_players (line, player, acted) VALUES (?, ?, ?)`, id, links[i].Player, links[i].Acted)
	}
	return err
}

// A LoggedAction is a stored [AdminLine].
type LoggedAction struct {
	Time   time.Time `json:"time"`
	Admin  string    `json:"admin"`
	Action string    `json:"action"`
	Target string    `json:"target"`
	Detail string    `json:"detail"`
}

// AdminLog returns the last 100 lines, the newest first. Without all, it leaves out those with neither a target nor a detail.
func (s *Store) AdminLog(ctx context.Context, all bool) ([]LoggedAction, error) {
	return list(ctx, s.readers, func(l *LoggedAction) []any {
		return []any{unixTime{&l.Time}, &l.Admin, &l.Action, &l.Target, &l.Detail}
	},
		`SELECT time, admin, action, target, detail FROM admin_log WHERE ? OR target <> '' OR detail <> '' ORDER BY id DESC LIMIT 100`, all)
}
