// Package hud draws a room for one player: the board, its border, the scores,
// the chat, and whatever lies over them.
//
// On a usual tick it copies the room's shared patch and moves the player's own
// marker. Each other part has a small comparable summary, and is painted again
// only when that changes. The package reads no keys and knows no game by name.
package hud
