package tcp

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/pires/go-proxyproto"
	"golang.org/x/sys/unix"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A pair is a connection over loopback, whose server side is read all the time.
type pair struct {
	*testing.T
	*directConn
	peer  net.Conn
	reads chan string
	ended chan error
}

func connect(t *testing.T, relayed bool) *pair {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	peer, err := net.Dial("tcp", listener.Addr().String())
	check(t, err)
	conn, err := listener.Accept()
	check(t, err)
	conn = Direct(conn.(*net.TCPConn))
	if relayed {
		conn = proxyproto.NewConn(conn)
		_, err = io.WriteString(peer, "PROXY TCP4 198.51.100.7 192.0.2.1 4000 22\r\n")
		check(t, err)
	}
	t.Cleanup(func() { _, _ = conn.Close(), peer.Close() })
	check(t, peer.SetDeadline(time.Now().Add(time.Minute)))
	p := &pair{T: t, directConn: TickedOf(conn).(*directConn), peer: peer, reads: make(chan string, 1), ended: make(chan error, 1)}
	go func() {
		for buffer := make([]byte, 512); ; {
			n, err := conn.Read(buffer)
			if err != nil {
				p.ended <- err
				return
			}
			p.reads <- string(buffer[:n])
		}
	}()
	return p
}

func (p *pair) types(text string) {
	_, err := io.WriteString(p.peer, text)
	check(p.T, err)
}

func (p *pair) gets(want string) {
	p.Helper()
	select {
	case got := <-p.reads:
		if got != want {
			p.Fatalf("read %q, want %q", got, want)
		}
	case <-time.After(time.Minute):
		p.Fatalf("%q was never read", want)
	}
}

func (p *pair) says(text string) {
	_, err := io.WriteString(p.directConn, text)
	check(p.T, err)
}

func (p *pair) peerGets(want string) {
	p.Helper()
	got := make([]byte, len(want))
	if _, err := io.ReadFull(p.peer, got); err != nil || string(got) != want {
		p.Fatalf("the peer read %q, %v; want %q", got, err, want)
	}
}

// waits reports whether a Read is waiting for a tick. It keeps the clock out of the test.
func (p *pair) waits() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.waiting != nil && p.overdue.Reset(time.Hour)
}

// beBusy sends packets, with ticks among them, until the connection is read by ticks.
func (p *pair) beBusy() {
	for !p.waits() {
		p.types("x")
		for len(p.reads) == 0 {
			p.tickIfWanted()
		}
		p.gets("x")
		p.Flush()
	}
}

func (p *pair) tickIfWanted() {
	p.mu.Lock()
	wanted := !p.gathering || p.waiting != nil
	p.mu.Unlock()
	runtime.Gosched()
	if wanted {
		p.Gather()
	}
}

// arrived waits until the kernel has input, and reports whether that would wake a poller.
func (p *pair) arrived() (wakes bool) {
	check(p.T, p.raw.Control(func(fd uintptr) {
		for n := 0; n == 0; runtime.Gosched() {
			var err error
			n, err = unix.IoctlGetInt(int(fd), unix.SIOCINQ)
			check(p.T, err)
		}
		ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
		wakes = ready > 0
	}))
	return wakes
}

func (p *pair) segmentsSent() (count uint32) {
	check(p.T, p.raw.Control(func(fd uintptr) {
		info, err := unix.GetsockoptTCPInfo(int(fd), unix.IPPROTO_TCP, unix.TCP_INFO)
		check(p.T, err)
		count = info.Data_segs_out - info.Total_retrans
	}))
	return count
}

func TestABusyConnectionIsReadAtTheTickAndWritesOnce(t *testing.T) {
	for _, relayed := range []bool{false, true} {
		p := connect(t, relayed)
		p.beBusy()
		p.types("ping")
		if p.arrived() {
			t.Error("a packet between ticks made the socket readable")
		}
		if !p.Gather() {
			t.Fatal("the tick found nothing")
		}
		p.gets("ping")
		before := p.segmentsSent()
		p.says("pong ")
		p.says("pong ")
		p.Release()
		p.says("frame")
		p.peerGets("pong pong frame")
		if sent := p.segmentsSent() - before; sent != 1 {
			t.Errorf("the replies and the frame took %d packets", sent)
		}
	}
}

func TestRepliesLeaveWithoutAFrame(t *testing.T) {
	for _, send := range []func(*pair){(*pair).Flush, (*pair).Resume} {
		p := connect(t, false)
		p.beBusy()
		p.types("ping")
		p.arrived()
		p.Gather()
		p.says("pong")
		send(p)
		p.peerGets("pong")
	}
}

func TestReadingIsImmediateAgain(t *testing.T) {
	for name, end := range map[string]func(*pair){
		"in a menu":          (*pair).Resume,
		"while it is probed": func(p *pair) { p.Hurry(); p.Gather() },
		"when ticks cease":   func(p *pair) { p.overdue.Reset(0) },
		"when it falls quiet": func(p *pair) {
			for range maxTraffic {
				p.Gather()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := connect(t, false)
			p.beBusy()
			end(p)
			p.types("key")
			p.gets("key")
		})
	}
}

func TestAWaitingReadMeetsTheEnd(t *testing.T) {
	p := connect(t, false)
	p.beBusy()
	check(t, p.Close())
	if err := <-p.ended; !errors.Is(err, net.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
	p = connect(t, false)
	p.beBusy()
	check(t, p.peer.Close())
	for len(p.ended) == 0 {
		p.tickIfWanted()
	}
	if err := <-p.ended; !errors.Is(err, io.EOF) {
		t.Errorf("after the peer closed: %v", err)
	}
}

func TestAnEchoStaysWholeAndInOrderWhateverTheTicksDo(t *testing.T) {
	p, random := connect(t, false), rand.New(rand.NewPCG(1, 2))
	sent := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	var helpers sync.WaitGroup
	done := make(chan struct{})
	helpers.Go(func() { _, _ = p.peer.Write(sent) })
	helpers.Go(func() {
		var pending []byte
		for count, sizes := 0, rand.New(rand.NewPCG(3, 4)); count < len(sent); {
			read := <-p.reads
			if pending, count = append(pending, read...), count+len(read); sizes.IntN(3) > 0 || count == len(sent) {
				_, _ = p.Write(pending)
				pending = pending[:0]
			}
		}
	})
	helpers.Go(func() {
		gather := func() { p.Gather() }
		for acts := []func(){gather, gather, gather, gather, p.Release, p.Flush, p.Resume, func() { p.Hurry(); p.Relax() }}; ; runtime.Gosched() {
			select {
			case <-done:
				return
			default:
				acts[random.IntN(len(acts))]()
			}
		}
	})
	echoed := make([]byte, len(sent))
	_, err := io.ReadFull(p.peer, echoed)
	close(done)
	check(t, err)
	helpers.Wait()
	if !bytes.Equal(echoed, sent) {
		t.Error("the echo differs")
	}
}
