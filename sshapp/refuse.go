package sshapp

import (
	"encoding/binary"
	"io"
	"net"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	version = "Hovershell"
	// refusalLinger is how long a refused client has to read why.
	refusalLinger = 2 * time.Second
)

// refuse turns a connection away before any cryptography. Clients hide plain
// text that comes before the version line, but show a disconnect message.
func (s *Server) refuse(conn net.Conn, why string) {
	defer s.refusing.Add(-1)
	if s.refusing.Add(1) > maxUnreadRefusals {
		return
	}
	_ = conn.SetDeadline(time.Now().Add(refusalLinger))
	_, _ = conn.Write(append([]byte("SSH-2.0-"+version+"\r\n"), disconnectPacket(why)...))
	// Closing with the client's greeting unread would reset the connection,
	// and could destroy the message on its way.
	_, _ = io.CopyN(io.Discard, conn, 16<<10)
}

// disconnectPacket is SSH_MSG_DISCONNECT before the key exchange: RFC 4253,
// sections 6 and 11.1.
func disconnectPacket(why string) []byte {
	const tooManyConnections, block, leastPadding = 12, 8, 4
	payload := gossh.Marshal(struct {
		Reason            uint32 `sshtype:"1"`
		Message, Language string
	}{Reason: tooManyConnections, Message: why})
	padding := leastPadding + (block-(4+1+len(payload)+leastPadding)%block)%block
	packet := binary.BigEndian.AppendUint32(nil, uint32(1+len(payload)+padding))
	packet = append(append(packet, byte(padding)), payload...)
	return append(packet, make([]byte, padding)...)
}
