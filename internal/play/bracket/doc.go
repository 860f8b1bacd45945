// Package bracket is a tournament as a plain value: its entrants, its matches,
// who is due to play, and who has won. It has no clock, lock or I/O, and knows
// nothing of rooms or connections.
//
// Once a tournament has started, an entrant is known by their seed, from 1.
package bracket
