// Package tournament runs tournaments, whose rules are in package bracket. It has two halves.
//
// The [Director] runs in the process that has the store. It keeps each bracket stored, opens
// a room for each match that is due, and calls its players. Only the bracket is stored. Who is
// due, and where, is worked out at each step, so that a start after a crash is a step like any other.
//
// A [Client] runs in each process that has connections. It keeps them up with the tournaments
// that they follow, and seats those who are called.
//
// Neither half knows where the other is: they meet through [Backend] and [Clients].
package tournament
