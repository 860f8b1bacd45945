// Package room seats people in matches and carries their chat.
//
// A [Hub] holds every room. Each room has one goroutine, which alone plays its
// rounds, on a fixed clock, and never waits for a player or a database. A front
// end knows all this only through a [Member]: input in, frames and events out.
//
// Each room and each member has its own lock, and none is held while a game's
// code runs. The hub's lock is only for finding people and moving them, so no
// key or frame passes it. The package knows nothing of terminals, sockets or
// storage, and never asks which game it is running.
//
// With [Config.Cluster], several hubs are one. That is the job of the files named
// cluster, edge and host, and none of them runs without it.
package room
