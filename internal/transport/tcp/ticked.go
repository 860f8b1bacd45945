package tcp

import "net"

// A Ticked connection can keep step with a game, in which input matters only at the
// tick. While Gather is being called and packets come in most ticks, they wake nobody,
// and Read returns only what Gather has read. Otherwise it is an ordinary connection.
type Ticked interface {
	// Gather hands what has arrived to a waiting Read, and reports whether there was
	// any. If so, small writes are held back, so that replies leave with the next
	// frame. It never blocks.
	Gather() bool
	// Release has the next write take along what is held.
	Release()
	// Flush sends what is still held. It may block, as a write does.
	Flush()
	// Resume reads at once again, until the next Gather. It happens by itself when
	// ticks cease.
	Resume()
	// Hurry reads and writes at once until the matching Relax, in spite of Gather.
	Hurry()
	Relax()
}

// TickedOf finds the [Direct] connection under one that a PROXY listener may have
// wrapped. Without one, the methods do nothing.
func TickedOf(conn net.Conn) Ticked {
	if ticked, ok := unwrap(conn).(Ticked); ok {
		return ticked
	}
	return ordinary{}
}

func unwrap(conn net.Conn) net.Conn {
	if wrapped, ok := conn.(interface{ Raw() net.Conn }); ok {
		return wrapped.Raw()
	}
	return conn
}

type ordinary struct{}

func (ordinary) Gather() bool { return false }
func (ordinary) Release()     {}
func (ordinary) Flush()       {}
func (ordinary) Resume()      {}
func (ordinary) Hurry()       {}
func (ordinary) Relax()       {}
