// Package server is the whole program around a set of games: flags,
// subcommands, wiring, start and shutdown.
//
// A main function names its games and calls [Server.Main]. They then have SSH
// and browser play, rooms, chat, stats and admin commands. [Server.Handle] and
// [Server.Route] add a game's own messages and pages.
package server
