// Package moderation decides who may come in and who may speak, takes players' reports, and carries out
// what admins order: kicks, bans, mutes, renames, removed lines, announcements and the message of the day.
//
// It knows nothing of how often anyone may ask, of games, or of terminals and
// packets. Its errors are refusals that are fit to show a player.
package moderation
