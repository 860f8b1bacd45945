package tcp

import (
	"errors"
	"net"
	"syscall"
	"testing"
	"time"
)

func TestAPeerThatTakesNothingFailsTheWriteAfterTheUserTimeout(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	dialled, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	conn := Direct(dialled.(*net.TCPConn))
	defer conn.Close()
	SetUserTimeout(conn, 200*time.Millisecond)
	err = conn.SetWriteDeadline(time.Now().Add(time.Minute))
	for chunk := make([]byte, 1<<20); err == nil; {
		_, err = conn.Write(chunk)
	}
	// The first call to meet the timeout clears it, and a later one finds the socket closed.
	if !errors.Is(err, syscall.ETIMEDOUT) && !errors.Is(err, syscall.EPIPE) {
		t.Error(err)
	}
}
