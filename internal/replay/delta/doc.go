// Package delta writes a round's frames as bytes: a keyframe, and then only what
// differs from a prediction. docs/replay-format.md describes the bytes, which may
// gain columns and sections but never change.
//
// It knows nothing of files, compression, names or any game's rules.
package delta

import "github.com/hovershell/hovershell/sim"

// A Frame is what a spectator sees of a round after one tick.
type Frame struct {
	sim.Scene
	TicksLeft int
	// TeamPoints is indexed by [sim.Team].
	TeamPoints [3]int
	Seats      sim.BySeat[Seat]
	// Links are for a round in play. A recording has none.
	Links sim.BySeat[Link]
}

// A Link is how a player's connection is doing.
type Link struct {
	// Ack is the number of the last input applied, and AckTicks how long it has been in force.
	Ack, AckTicks uint32
	Milliseconds  uint32
}

// A Seat is what a round knows of a player, and its game does not.
type Seat struct {
	// Player is a number that the caller gives them. It is zero in an empty seat.
	Player               int
	Kills, Deaths, Place int
	Away                 bool
}

// A frame beyond these is neither written nor read.
const (
	maxSide    = 256 // of a board in pixels, and of terrain in tiles
	maxRows    = 4096
	maxText    = 1024 // bytes
	maxStrings = 1 << 16
)

// The sections of a frame, in order. Each has a bit in the frame's first number.
const (
	entitySection = iota
	seatSection
	eventSection
	roundSection
	labelSection
	paletteSection
	tableCount
	pixelSection  = tableCount
	tileSection   = tableCount + 1
	stringSection = tableCount + 2
	linkSection   = tableCount + 3 // a table too
	sectionCount  = tableCount + 4
)
