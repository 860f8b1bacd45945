// Package prefs is a player's terminal settings: what may be chosen, and what
// the terminal's name and environment suggest where nothing has been. It does
// not store them.
package prefs
