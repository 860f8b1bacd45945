// Package wstest runs HTTP and WebSocket in memory, so that tests of time
// limits can use a fake clock.
package wstest
