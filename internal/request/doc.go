// Package request is the table of everything that a visitor can ask for. A [Row] says what a
// request is called, who may ask, what it costs and where it is offered, and has its handler.
// Each topic's rows are in one file.
//
// The front ends only carry requests here: [Serve] takes a message of the protocol, [Parse] the
// line after `ssh HOST`, and [Request.Ask] what is chosen on a terminal's page. The chat's
// commands, the help and the costs in docs/limits.md come from the same rows.
//
// It knows nothing of sockets, SSH channels, screens or other nodes. Every error is a refusal
// that is fit to show a player.
package request

//go:generate go test -run TestTheManualListsEveryCost -update
