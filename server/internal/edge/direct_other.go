//go:build !linux

package edge

import "net"

func direct(conn *net.TCPConn) net.Conn { return conn }
