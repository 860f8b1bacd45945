// Package stats answers questions about a server: its rooms, who is online,
// leaderboards and profiles. Both front ends show the same answers.
//
// It changes nothing, and does not decide who may ask or how often. Its errors
// are refusals that are fit to show a player.
package stats
