// Package graphics shows a game's sprites on a terminal that has the kitty graphics protocol.
//
// A [Cache] draws the images, once for each size. A [Screen] asks one terminal what it
// can do, uploads the images to it, and moves their placements. They lie under the text,
// whose background colours are images too, so that a dialog covers the game. The
// package knows nothing of rooms, players or SSH.
package graphics
