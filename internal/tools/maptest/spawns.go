package maptest

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
)

const (
	// marks name the spawns. A game that has more of them starts its players anywhere.
	marks = "abcdefghijklmnopqrstuvwxyzABCDEF"
	// openings is enough to come upon each of that many spawns.
	openings = 100
)

// A spawn is a place where a player begins a round.
type spawn struct {
	at   image.Point
	mark byte
	// place says where it is in the map's own terms.
	place string
}

// findSpawns returns them in reading order.
func findSpawns(trials []trial) (spawns []spawn) {
	places := map[image.Point]string{}
	for _, t := range trials {
		for round := 0; round < openings && t.contested(); round++ {
			b := t.begin(round, t.seats())
			for _, at := range b.starts() {
				tile := at.Div(max(b.scene.Terrain.TileSize, 1))
				places[at] = fmt.Sprintf("%d,%d", tile.X+1, tile.Y+1)
			}
		}
	}
	if len(places) > len(marks) {
		return nil
	}
	for i, at := range slices.SortedFunc(maps.Keys(places), func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }) {
		spawns = append(spawns, spawn{at, marks[i], places[at]})
	}
	return spawns
}
