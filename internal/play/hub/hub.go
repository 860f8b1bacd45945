// Package hub has a process's connections, and the lobby between the rooms.
package hub

import "github.com/hovershell/hovershell/internal/play/room"

// A Hub is the connections of one process.
type Hub = room.Hub

// A Member is one connection.
type Member = room.Member

// New returns a hub with nobody in it.
func New(rooms *room.Hub) *Hub { return rooms }
