// Package kit writes a new Go module that holds a small playable game, with its
// own messages and deployment files. It is `hovershell init`.
//
// It needs neither the network nor a Go toolchain.
package kit
