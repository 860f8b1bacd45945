package store

import "time"

// LogAdmin records something that an admin did. The write is queued.
func (s *Store) LogAdmin(admin, action, target, detail string) {
	s.queue.exec(`INSERT INTO admin_log (time, admin, action, target, detail) VALUES (?, ?, ?, ?, ?)`,
		time.Now().Unix(), admin, action, target, detail)
}
