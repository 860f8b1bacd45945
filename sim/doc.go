// Package sim says what a game is: a [Game] describes it, and a [Match] plays
// one round of it.
//
// A match is a value. It uses integer arithmetic and has no clock, I/O or
// goroutines, so the same settings and inputs give the same round everywhere.
// It knows nothing of names, rooms, terminals or storage. The server
// keeps the clock, counts kills and deaths, and names the winner.
package sim
