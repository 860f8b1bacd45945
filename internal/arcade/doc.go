// Package arcade is what the SSH and web front ends have in common: who may
// come in, what an account can do, chat commands, reports and admin actions.
// It joins rooms to storage, and knows nothing of terminals or packets.
//
// A connection goes through [Arcade.Connect], [Arcade.Identify] and, unless it
// only runs a command, [Arcade.Admit]. Every error from this package is a
// [*room.Error], with a message that is fit to show a player.
package arcade
