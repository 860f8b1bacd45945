package tcp

import (
	"net"
	"time"

	"golang.org/x/sys/unix"
)

// SetUserTimeout has a [Direct] connection fail once its peer has acknowledged nothing for
// so long. Linux would otherwise try for a quarter of an hour.
func SetUserTimeout(conn net.Conn, limit time.Duration) {
	if direct, ok := unwrap(conn).(*directConn); ok {
		// Either fails only on a socket that is closed already.
		_ = direct.raw.Control(func(fd uintptr) {
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(limit.Milliseconds()))
		})
	}
}
