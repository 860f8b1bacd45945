//go:build !linux

package tcp

import (
	"net"
	"time"
)

// SetUserTimeout leaves the system's own limit in force.
func SetUserTimeout(net.Conn, time.Duration) {}
