// Package options is the one table of a room's options: the built-in rows, and
// after them those that a game declares. Flags, /set, forms, invitations and
// validation all work from it. It knows nothing of rooms, of who is in one, or
// of any front end.
//
// Options are complete when none is left open, as in a room. A request's are not.
package options
