// Package screen turns cells and game boards into the fewest bytes that put them
// on a terminal.
//
// A [Display] knows what one terminal shows. It has three layers: a game's
// board with its letters, text that covers it everywhere but in its holes, and a few sprites
// that float in those holes. Only plain cursor moves, colours and Shift In are sent, except
// around a link or a command. The package knows nothing of rooms, players or menus.
package screen
