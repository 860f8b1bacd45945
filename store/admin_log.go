package store

import (
	"database/sql"
	"time"
)

// An AdminLine is something that an admin did.
type AdminLine struct {
	// Token is zero, or tells a line that has come before from a new one.
	Token  int64     `json:"token,omitzero"`
	Time   time.Time `json:"time"`
	Admin  string    `json:"admin"`
	Action string    `json:"action"`
	Target string    `json:"target"`
	Detail string    `json:"detail"`
}

// LogAdmin records something that an admin did. The write is queued.
func (s *Store) LogAdmin(admin, action, target, detail string) {
	s.AddAdminLine(AdminLine{Time: time.Now(), Admin: admin, Action: action, Target: target, Detail: detail})
}

// AddAdminLine is [Store.LogAdmin] for a line from another node, which may come twice.
func (s *Store) AddAdminLine(line AdminLine) { s.queue.add(&write{Admin: &line}) }

func (l *AdminLine) save(tx *sql.Tx) error {
	_, err := tx.Exec(`INSERT INTO admin_log (token, time, admin, action, target, detail) VALUES (nullif(?, 0), ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		l.Token, l.Time.Unix(), l.Admin, l.Action, l.Target, l.Detail)
	return err
}
