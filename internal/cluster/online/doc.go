// Package online makes the people on all nodes one crowd. It implements accounts.Peers and
// moderation.Peers with two shared lists, of who is connected and of the changes to accounts
// that may not be stored yet, and with orders that every node obeys.
//
// It knows nothing of rooms, or of what a setting or an order means.
package online
