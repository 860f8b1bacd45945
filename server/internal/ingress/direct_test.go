package ingress_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"time"
)

func connected(t *testing.T) (accepted, dialled net.Conn) {
	listener := listen(t)
	dialled, err := net.Dial("tcp", listener.Addr().String())
	check(t, err)
	accepted, err = listener.Accept()
	check(t, err)
	t.Cleanup(func() { _, _ = accepted.Close(), dialled.Close() })
	return accepted, dialled
}

func TestAcceptedConnectionsCarryMoreThanTheirBuffersHold(t *testing.T) {
	sent := make([]byte, 16<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	accepted, dialled := connected(t)
	go func() {
		_, _ = io.CopyN(dialled, dialled, int64(len(sent)))
		_ = dialled.Close()
	}()
	written := make(chan int)
	go func() { n, _ := accepted.Write(sent); written <- n }()
	echoed, err := io.ReadAll(accepted)
	check(t, err)
	if n := <-written; n != len(sent) || !bytes.Equal(echoed, sent) {
		t.Errorf("wrote %d of %d bytes, and %d came back", n, len(sent), len(echoed))
	}
}

func TestAcceptedConnectionsEndWithTheUsualErrors(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(net.Conn) error
		want error
	}{
		"deadline": {func(c net.Conn) error { return c.SetDeadline(time.Now()) }, os.ErrDeadlineExceeded},
		"close":    {net.Conn.Close, net.ErrClosed},
	} {
		accepted, dialled := connected(t)
		ends := make(chan error)
		go func() { _, err := accepted.Read(make([]byte, 1)); ends <- err }()
		go func() { _, err := accepted.Write(make([]byte, 64<<20)); ends <- err }()
		_, err := dialled.Read(make([]byte, 1)) // the write has begun, and cannot finish
		check(t, err)
		check(t, c.end(accepted))
		for range 2 {
			if err := <-ends; !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
		}
	}
}
