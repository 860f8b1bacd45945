// Package bench is `hovershell bench`. It starts this same program as a server
// on one core, loads it over loopback with real clients, and does the same to a
// bare Wish server, whose cost is the floor.
//
// It learns the server's side only from its metrics, as a host could.
package bench
