// Package room has the values by which the rest of the server knows a room: the
// [Request] that leads into one, the [Frame] and [Event] that come out, and the [Result].
// It also has the seam between connections and rooms, which is [Registry].
//
// It runs nothing, and knows nothing of terminals, sockets, storage or other nodes.
package room
