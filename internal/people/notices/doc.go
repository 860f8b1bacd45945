// Package notices tells people of what happens elsewhere on the server. A [Notice] is one
// value, and the [Dispatcher] delivers it to connections on any node, and to waiting
// shells. Mutes, ignoring, privacy, budgets and players' settings are applied here, once.
//
// It knows nothing of terminals or packets, and knows of other processes only through [Peers].
package notices
