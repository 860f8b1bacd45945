// Package sshapp is the SSH front end: a Wish server that lets anyone in, and
// gives each session either one command's output or the game's screen.
//
// It knows a room only through a seat, and nothing of the browser front end.
package sshapp
