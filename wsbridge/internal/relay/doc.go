// Package relay passes lines of chat among the players of games that run
// elsewhere. Its lobbies have nothing to do with rooms, and its lines have no
// checked sender.
package relay
