package wstest

import (
	"testing"
	"time"
)

// patience is longer than any limit under test.
const patience = 2 * time.Minute

// Received is one message from the server.
type Received struct {
	Data []byte
	Text bool
}

type inbox struct {
	tb       testing.TB
	received chan Received
}

func newInbox(tb testing.TB) inbox { return inbox{tb, make(chan Received, 1<<14)} }

// Next returns the next message, or false if the server has hung up.
func (in inbox) Next() (Received, bool) {
	in.tb.Helper()
	select {
	case message, open := <-in.received:
		return message, open
	case <-time.After(patience):
		in.tb.Fatal("the server sent nothing, and did not hang up")
		return Received{}, false
	}
}

// Unread returns how many messages have arrived that Next has yet to return.
func (in inbox) Unread() int { return len(in.received) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
