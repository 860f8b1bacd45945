package tcp

import (
	"net"
	"sync"
	"syscall"
	"unsafe"
)

// Direct returns a connection whose reads and writes bypass the scheduler, and
// which is a [Ticked] one.
//
// Go treats every system call as one that may block. On one core its monitor
// thread then wakes for most frames, and moves the waiting players to another
// thread. These sockets never block, so that work buys nothing.
func Direct(conn *net.TCPConn) net.Conn {
	raw, _ := conn.SyscallConn() // it fails only on a nil connection
	c := &directConn{TCPConn: conn, raw: raw}
	c.in.init(syscall.SYS_READ, raw.Read)
	c.out.init(syscall.SYS_WRITE, raw.Write)
	return c
}

// A directConn leaves every end and error for the ordinary methods to meet
// again, so that callers see the usual ones.
type directConn struct {
	*net.TCPConn
	raw     syscall.RawConn
	in, out transfer
	ticks
}

func (c *directConn) Read(buffer []byte) (int, error) {
	c.in.Lock()
	defer c.in.Unlock()
	if n := c.awaitTick(buffer); n > 0 {
		return n, nil
	}
	if n := c.in.try(buffer); n > 0 {
		return n, nil
	}
	return c.TCPConn.Read(buffer)
}

func (c *directConn) Write(data []byte) (int, error) {
	c.out.Lock()
	defer c.out.Unlock()
	holds := c.holding.Load() && len(c.held)+len(data) <= maxHeld
	if len(c.held) == 0 && !holds {
		return c.send(data)
	}
	if len(data) > maxHeld {
		if err := c.sendHeld(); err != nil {
			return 0, err
		}
		return c.send(data)
	}
	c.held = append(c.held, data...)
	// Flush may have looked while this write was deciding.
	c.unsent.Store(true)
	if holds && c.holding.Load() {
		return len(data), nil
	}
	if err := c.sendHeld(); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (c *directConn) Close() error {
	c.Hurry() // a Read that waits for a tick must meet the end
	return c.TCPConn.Close()
}

func (c *directConn) send(data []byte) (int, error) {
	n := c.out.try(data)
	if n == len(data) {
		return n, nil
	}
	rest, err := c.TCPConn.Write(data[n:])
	return n + rest, err
}

// A transfer is one direction of a socket. Its fields stand in for a closure's
// variables, which would be allocated for each frame.
type transfer struct {
	sync.Mutex
	whenReady func(func(fd uintptr) bool) error
	call      func(fd uintptr) bool
	bytes     []byte
	moved     int
}

func (t *transfer) init(trap uintptr, whenReady func(func(uintptr) bool) error) {
	t.whenReady = whenReady
	t.call = func(fd uintptr) (done bool) {
		var again bool
		t.moved, again = move(trap, fd, t.bytes)
		return !again
	}
}

// move reads or writes once. Again means that the socket was not ready.
func move(trap, fd uintptr, bytes []byte) (moved int, again bool) {
	n, _, errno := syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(bytes))), uintptr(len(bytes)))
	if errno != 0 {
		return 0, errno == syscall.EAGAIN
	}
	return int(n), false
}

// try waits until the socket is ready, and returns how much one call moved.
func (t *transfer) try(bytes []byte) int {
	t.bytes, t.moved = bytes, 0
	_ = t.whenReady(t.call) // a passed deadline or a closed socket stays so
	t.bytes = nil
	return t.moved
}
