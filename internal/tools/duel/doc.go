// Package duel plays bots against each other with no clock. A bot is a built-in
// level, or a command that speaks the ordinary protocol on loopback.
//
// It drives a [round.Round] as a room does, and shares the room's input queue,
// wording and packets. It has no accounts, database or chat.
//
// Its packages read a list of entrants, run a command, and keep the results.
package duel
