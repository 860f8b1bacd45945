// Package tanks is the hovertank game: its rules, maps, bots and painting.
//
// Positions are in 256ths of a board pixel and angles in 4096ths of a turn, as
// in [sim.Entity]. Every gameplay number is in tuning.go. docs/tanks.md
// describes the rules and the entities.
package tanks
