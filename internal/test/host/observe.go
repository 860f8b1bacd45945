package host

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// patience is generous, because a test machine may be very busy.
const patience = 90 * time.Second

// Eventually waits until done reports true, and fails the test if it never does.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(patience); !done(); <-poll.C {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// Output returns what the server has printed and logged.
func (h *Host) Output() string {
	text := h.output.String()
	for _, node := range h.nodes {
		text += node.Output()
	}
	return text
}

// WaitOutput waits until the server has printed or logged text.
func (h *Host) WaitOutput(text string) {
	h.t.Helper()
	Eventually(h.t, fmt.Sprintf("%q from the server", text), func() bool { return strings.Contains(h.Output(), text) })
}

// DB opens the server's database, as an admin would, until the test ends.
func (h *Host) DB() *sql.DB {
	h.t.Helper()
	db := h.openDB()
	h.t.Cleanup(func() { _ = db.Close() })
	return db
}

func (h *Host) openDB() *sql.DB {
	h.t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(h.Data, "hovershell.db")+"?_pragma=busy_timeout(10000)")
	if err != nil {
		h.t.Fatal(err)
	}
	return db
}

// Count runs a query for one number. No row, or NULL, is zero.
func (h *Host) Count(query string, args ...any) int {
	h.t.Helper()
	db := h.openDB()
	defer db.Close()
	var count int
	if err := db.QueryRow("SELECT coalesce(("+query+"), 0)", args...).Scan(&count); err != nil {
		h.t.Fatalf("%s: %v", query, err)
	}
	return count
}
