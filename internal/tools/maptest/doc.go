// Package maptest is the subcommand map: it draws a map, and plays bots on it to find
// whether a spawn or a side is favoured. It knows no game's rules or map format.
package maptest
