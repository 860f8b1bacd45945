// Package keys reads a terminal's input, and turns keys into a game's
// [sim.Input]. It knows keyboard layouts and saved bindings, and nothing of
// screens or rooms.
package keys
