// Package home gives every node the store, which only the home node has. [Serve] answers
// there, and a [Remote] asks from the others. It knows nothing of what is stored.
//
// A call is sent once and never retried. Writes that never block wait in a stream instead.
package home
