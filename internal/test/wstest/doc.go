// Package wstest has clients for tests: a WebSocket in memory, so that time
// limits can run on a fake clock, and a WebRTC peer on loopback.
package wstest
