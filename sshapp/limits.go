package sshapp

import "time"

const (
	maxSessions     = 4
	maxAuthTries    = 32
	maxCommandBytes = 2048
	maxEnvVariables = 32
	maxEnvBytes     = 256
	// maxUnreadRefusals is for connections on the server, and for channels on
	// a connection. Past it the socket is closed with no explanation.
	maxUnreadRefusals = 256

	maxWidth, maxHeight         = 400, 120
	defaultWidth, defaultHeight = 80, 24
	resizeInterval              = 100 * time.Millisecond

	// Bytes from a client are read no faster than this. A held key is a
	// hundredth of it. A paste can put the 2 MiB of an SSH window ahead of the
	// answer to a probe, and that must still arrive in time.
	inputBytesPerSecond = 64 << 10
	inputBurst          = 128 << 10
)

// limits are those that tests make smaller.
type limits struct {
	// handshakes bounds the connections that have not yet authenticated.
	handshakes int
	// handshake also bounds the wait for a session, and for its command.
	handshake time.Duration
	// silence bounds the wait for an answer, and for a write.
	silence time.Duration
}

var defaultLimits = limits{handshakes: 1024, handshake: 30 * time.Second, silence: 45 * time.Second}
