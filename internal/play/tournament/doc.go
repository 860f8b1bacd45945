// Package tournament runs tournaments. A [Director] keeps each bracket stored,
// opens a room for each match that is due, brings its players there, and tells
// those who follow. The rules are in package bracket.
//
// Only the bracket is stored. Who is due, and where, is worked out from it at
// each step, so that a start after a crash is a step like any other.
//
// In a cluster the home node's director does all that. An edge's keeps copies of the
// tournaments that its connections follow, and seats those whom the home calls.
package tournament
