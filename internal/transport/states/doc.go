// Package states sends the protocol's states as deltas, and makes them whole again.
// docs/protocol.md describes both. A whole state is joined from the same two parts
// as a delta is, so the two cannot disagree.
//
// It knows nothing of rooms or connections, since the Go client uses it too.
package states
