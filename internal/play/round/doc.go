// Package round plays one round of any game. Lineups and inputs go in; scenes,
// kills and at the end one [Result] come out.
//
// A [Round] has no clock, lock, goroutine or I/O, so its [Journal] rebuilds it
// exactly. It knows players by ID, and nothing of connections or ratings.
package round
