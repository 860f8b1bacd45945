package sshapp

import "time"

const (
	// handshakeLimit also bounds the wait for a session, and for its command.
	handshakeLimit = 30 * time.Second
	// silenceLimit bounds the wait for an answer, and for a write.
	silenceLimit = 45 * time.Second
	// quietProbeInterval keeps an idle connection open through NATs and relays.
	quietProbeInterval = silenceLimit / 3

	maxHandshakes   = 1024
	maxSessions     = 4
	maxAuthTries    = 32
	maxCommandBytes = 2048
	maxEnvVariables = 32
	maxEnvBytes     = 256
	// maxAdminCommandBytes has room for the longest query.
	maxAdminCommandBytes = 8 << 10
	// maxUnreadRefusals is for connections on the server, and for channels on
	// a connection. Past it the socket is closed with no explanation.
	maxUnreadRefusals = 256

	maxWidth, maxHeight = 400, 120
	// A window that is larger than this takes one of its address's places for those.
	usualWidth, usualHeight     = 200, 60
	defaultWidth, defaultHeight = 80, 24
	resizeInterval              = 100 * time.Millisecond

	// Bytes from a client are read no faster than this. A held key is a
	// hundredth of it. A paste can put the 2 MiB of an SSH window ahead of the
	// answer to a probe, and that must still arrive in time.
	inputBytesPerSecond = 96 << 10
	inputBurst          = 128 << 10
	// maxRead keeps the turns short among connections that share an address.
	maxRead = 4 << 10
)
