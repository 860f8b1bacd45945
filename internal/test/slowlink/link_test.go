package slowlink_test

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/hovershell/hovershell/internal/test/slowlink"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func linkToEcho(t *testing.T, shape slowlink.Shape) *slowlink.Link {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return slowlink.Start(t, listener.Addr().String(), shape)
}

func send(t *testing.T, link *slowlink.Link, data []byte) net.Conn {
	conn, err := net.Dial("tcp", link.Addr())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	if _, err := conn.Write(data); err != nil {
		t.Fatal(err)
	}
	return conn
}

func wantEcho(t *testing.T, conn net.Conn, want []byte) {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	got := make([]byte, len(want))
	if _, err := io.ReadFull(conn, got); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("the echo differs: %v", err)
	}
}

func TestShapeDelaysData(t *testing.T) {
	data := bytes.Repeat([]byte("0123456789"), 500)
	link := linkToEcho(t, slowlink.Shape{})
	for _, shape := range []slowlink.Shape{{RoundTrip: 200 * time.Millisecond}, {BitsPerSecond: 200_000}} {
		link.Reshape(shape)
		began := time.Now()
		wantEcho(t, send(t, link, data), data)
		if took := time.Since(began); took < 200*time.Millisecond {
			t.Errorf("%+v took only %v", shape, took)
		}
	}
}

func TestStallHoldsDataAndCutLosesTheConnection(t *testing.T) {
	link := linkToEcho(t, slowlink.Shape{})
	link.Stall()
	conn := send(t, link, []byte("held"))
	_ = conn.SetReadDeadline(time.Now().Add(50 * time.Millisecond))
	if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("reading in a stall: %v", err)
	}
	link.Resume()
	wantEcho(t, conn, []byte("held"))

	link.Cut()
	if _, err := conn.Read(make([]byte, 1)); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("reading after a cut: %v", err)
	}
	wantEcho(t, send(t, link, []byte("again")), []byte("again"))
}
