// Package library keeps a server's recordings: a file each, within a bound on the
// disk, and a row that says whose names are in it. Rooms never wait for it.
//
// Whoever has a replay's ID may have the replay. This package does not decide who is told one.
package library
