// Package engine runs rooms: it seats people, plays their rounds and carries their chat.
//
// Each room has one goroutine, which alone plays its rounds, on a fixed clock, and never
// waits for a player or a database. Each room and each member has its own lock, and none is
// held while a game's code runs. The engine's lock is only for finding people and moving
// them, so no key or frame passes it.
//
// The package knows nothing of terminals, sockets, storage or other nodes, and never asks
// which game it is running. A [Keeper] saves its rooms, and [Peers] answer for rooms elsewhere.
package engine
