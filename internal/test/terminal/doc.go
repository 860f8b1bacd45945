// Package terminal lets a test sit where a player does: it runs a real
// program, usually OpenSSH, on a real pty, and reads the screen of a terminal
// emulator. The user's own configuration, agent and known hosts are never used.
package terminal
