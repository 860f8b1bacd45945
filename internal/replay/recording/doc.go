// Package recording makes and reads replay files, which docs/replay-format.md
// describes. A recording holds what spectators saw and never inputs, so it plays
// whatever the rules become.
//
// It knows nothing of rooms, clocks, screens or where files are kept.
package recording
