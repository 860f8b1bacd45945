// Package moderation decides who may come in and who may speak, and carries out
// what admins order: kicks, bans, mutes, renames and announcements.
//
// It knows nothing of how often anyone may ask, of games, or of terminals and
// packets. Its errors are refusals that are fit to show a player.
package moderation
