package link

import (
	"net"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// A brokenWire takes no writes, and has one message still unread.
type brokenWire struct {
	Wire
	unread  []byte
	writes  int
	closing sync.Once
	closed  chan struct{}
}

func (*brokenWire) OnAnswer(func()) {}

func (w *brokenWire) Close() { w.closing.Do(func() { close(w.closed) }) }

func (w *brokenWire) Write(Message) error {
	w.writes++
	return syscall.EPIPE
}

func (w *brokenWire) Read() (data []byte, err error) {
	if w.unread == nil {
		<-w.closed
	}
	select {
	case <-w.closed:
		return nil, net.ErrClosed
	default:
		data, w.unread = w.unread, nil
		return data, nil
	}
}

func TestLastMessageIsReadAfterAFailedWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wire := &brokenWire{unread: []byte("Leave"), closed: make(chan struct{})}
		conn, began := New(wire), time.Now()
		defer conn.Close()
		for range 3 {
			conn.Write(began, Message{Data: []byte("State")})
		}
		if data, err := conn.Read(); string(data) != "Leave" {
			t.Errorf("read %q, %v", data, err)
		}
		if _, err := conn.Read(); !Fatal(err) || time.Since(began) > farewellLimit || wire.writes != 1 {
			t.Errorf("ended with %v after %v and %d writes", err, time.Since(began), wire.writes)
		}
	})
}
