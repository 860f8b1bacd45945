// Package room seats people in matches and carries their chat.
//
// A [Hub] holds every room. Each room has one goroutine, which steps its game
// on a fixed clock and never waits for a player or a database. A front end
// knows all this only through a [Member]: input in, frames and events out.
//
// One lock guards who is where. It is held only for bookkeeping, never while a
// game's code runs. The package knows nothing of terminals, sockets or storage,
// and never asks which game it is running.
package room
