// Package picture draws a board of any game as an image: on a card for a link's preview, or as
// the frames of a GIF. It is given its words, and knows nothing of rooms, accounts or replays.
package picture
