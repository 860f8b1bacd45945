// Package rating decides whose rating a round moves, and by how much.
//
// [Judge] needs the result alone, so a screen can say at once why a round is not
// rated. [Settle] also needs the players' past, which the caller supplies: the
// package knows nothing of storage.
package rating
