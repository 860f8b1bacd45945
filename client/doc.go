// Package client connects a Go program to a Hovershell server: a bot, a test or
// a load generator.
//
// A [Client] starts no goroutine. One goroutine of yours receives, with
// [Client.Run], [Client.Receive], [Client.Ask] or [Await], and any number may
// send. Keep receiving: that is what answers the server's pings.
//
// The typed methods and [Handlers] are generated from hovershell.proto. For a
// game's own messages, `hovershell gen go` writes a client that extends this one.
package client
