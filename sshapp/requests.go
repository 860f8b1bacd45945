package sshapp

import (
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/people/limits"
)

// handle acts on one request of RFC 4254, section 6, and reports whether it is
// granted. Subsystems such as sftp, agent and X11 forwarding and the rest are not.
func (s *session) handle(request *gossh.Request) bool {
	switch {
	case request.Type == "window-change":
		var size struct {
			Columns, Rows uint32
			Pixels        []byte `ssh:"rest"`
		}
		if s.window == nil || gossh.Unmarshal(request.Payload, &size) != nil {
			return false
		}
		s.window.resize(size.Columns, size.Rows)
		return true
	case s.asked:
		return false
	case request.Type == "pty-req":
		return s.allocatePty(request.Payload)
	case request.Type == "env":
		return s.setEnv(request.Payload)
	case request.Type == "shell":
		s.asked = true
	case request.Type == "exec":
		var text struct{ Value string }
		s.asked = gossh.Unmarshal(request.Payload, &text) == nil
		s.line = text.Value
	}
	return s.asked
}

// allocatePty reads no more of a request than it needs, and a second replaces the first.
func (s *session) allocatePty(payload []byte) bool {
	var pty struct {
		Term           string
		Columns, Rows  uint32
		PixelsAndModes []byte `ssh:"rest"`
	}
	if gossh.Unmarshal(payload, &pty) != nil {
		return false
	}
	s.term = strings.Clone(pty.Term[:min(len(pty.Term), maxEnvBytes)])
	s.window = newWindow(pty.Columns, pty.Rows, s.mayBeLarge)
	return true
}

// mayBeLarge takes a place for a large window, which the session then keeps.
func (s *session) mayBeLarge() bool {
	if s.releaseLarge == nil {
		s.releaseLarge, _ = s.server.arcade.Addresses.Hold(s.arrival.Addr, limits.LargeWindow)
	}
	return s.releaseLarge != nil
}

func (s *session) setEnv(payload []byte) bool {
	var variable struct{ Name, Value string }
	if len(s.env) == maxEnvVariables || len(payload) > maxEnvBytes || gossh.Unmarshal(payload, &variable) != nil {
		return false
	}
	s.env = append(s.env, variable.Name+"="+variable.Value)
	return true
}
