// Package arcade is what the SSH and web front ends have in common: the [Visit]
// of one connection, and the wiring of accounts, limits, moderation and reports
// behind it. It knows nothing of terminals or packets.
//
// A connection is counted by [limits.Addresses.Connect], and goes through
// [Arcade.Identify] and, unless it only runs a command, [Arcade.Admit]. What a
// visitor then asks for is a row of package request, which pays for it. Every
// error is a refusal that is fit to show a player.
package arcade
