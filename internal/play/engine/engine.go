// Package engine runs rooms.
package engine

import "github.com/hovershell/hovershell/internal/play/room"

// Config is what an engine needs.
type Config = room.Config

// New returns an engine with no rooms.
func New(config Config) *room.Hub { return room.NewHub(config) }
