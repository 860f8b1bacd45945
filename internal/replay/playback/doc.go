// Package playback plays a recording as the frames that a room would give a spectator,
// so that both front ends show it with their views of a match.
//
// It knows nothing of screens, connections or where recordings are kept.
package playback
