// Package tui is everything that a terminal player sees and presses: the menus,
// and the match, which package hud draws.
//
// A session has three goroutines, which share one lock. The reader steers a
// match directly and hands every other key to a Bubble Tea program, which runs
// the menus. The writer alone draws: it sleeps on the member's wake channel, and
// sends the cells that changed. The package knows nothing of SSH.
package tui
