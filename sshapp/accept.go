package sshapp

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"runtime/debug"
	"sync"

	"github.com/hovershell/hovershell/internal/people/limits"
)

// serveConn applies the limits that come before any cryptography, and then
// serves a connection to its end.
func (s *Server) serveConn(conn net.Conn) {
	defer conn.Close()
	defer s.containPanic(func() {})
	defer context.AfterFunc(s.cut, func() { _ = conn.Close() })()

	// The place is taken first because, behind a relay, the address has to be read.
	endHandshake, err := s.beginHandshake()
	if err != nil {
		s.refuse(conn, err.Error())
		return
	}
	defer endHandshake()
	addr := addressOf(conn.RemoteAddr())
	release, pastLimit := s.arcade.Addresses.Connect(addr)
	if pastLimit != nil {
		s.log.Debug("ssh: connection past a limit", "address", addr, "why", pastLimit)
		if release = s.holdSpare(addr); release == nil {
			endHandshake()
			s.refuse(conn, pastLimit.Error())
			return
		}
	}

	c := s.newConnection(conn, addr, endHandshake)
	c.pastLimit, c.place, c.release = pastLimit, limits.Connection, release
	defer c.leavePlace()
	defer context.AfterFunc(s.stopping, c.awaitSession)()
	s.ssh.HandleConn(c)
	c.finish()
}

// holdSpare keeps a way in for an admin who shares an address with a class, or
// with whoever has filled it. It returns nil if there is none.
func (s *Server) holdSpare(addr netip.Addr) (release func()) {
	if s.arcade.Moderator.HasAdmins() && s.arcade.Addresses.Guest(addr, nil).Spend(limits.AdminTry) == nil {
		release, _ = s.arcade.Addresses.Hold(addr, limits.AdminSpare)
	}
	return release
}

func (s *Server) beginHandshake() (end func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.handshakes >= maxHandshakes {
		return nil, fmt.Errorf("the server is busy: its limit is %d unfinished handshakes, so try again in a moment", maxHandshakes)
	}
	s.handshakes++
	return sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.handshakes--
	}), nil
}

func addressOf(addr net.Addr) netip.Addr {
	parsed, _ := netip.ParseAddrPort(addr.String()) // the zero address, on a socket that has none
	return parsed.Addr().Unmap().WithZone("")
}

// containPanic keeps a panic to the goroutine that defers it.
func (s *Server) containPanic(cleanUp func()) {
	if fault := recover(); fault != nil {
		s.log.Error("ssh: connection failed", "panic", fault, "stack", string(debug.Stack()))
		cleanUp()
	}
}
