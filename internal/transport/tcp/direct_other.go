//go:build !linux

package tcp

import "net"

// Direct returns the connection as it is.
func Direct(conn *net.TCPConn) net.Conn { return conn }
