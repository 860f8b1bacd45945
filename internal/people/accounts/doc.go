// Package accounts knows who each visitor is. It finds and makes accounts, links
// devices to them, and keeps one [Record] for each person, which all their
// connections share.
//
// It does not decide who may come in or how often they may ask, and knows
// nothing of terminals or packets. It knows of other processes only through [Peers].
// It keeps no names: that of someone online is in the hub. Its errors are refusals
// that are fit to show a player.
package accounts
