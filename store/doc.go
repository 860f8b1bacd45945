// Package store keeps accounts, results and bans in one SQLite file.
//
// Methods that take a context touch the database before they return. The
// others only add to a queue that one goroutine commits, so a room may call
// them from its tick. Reads never wait for a writer.
//
// The package knows games, modes and maps only by name, and nothing of rooms or
// connections.
package store
