// Package together holds the tests in which real OpenSSH and real Chromium
// share a room.
package together
