package tanks

import (
	"bytes"
	"fmt"

	"github.com/hovershell/hovershell/sim"
)

const (
	maxSpawns    = 32
	maxPickups   = 8
	leastBaseGap = 6 // tiles
)

// check finds what would spoil a round on a well-formed map.
func (l *layout) check() error {
	switch {
	case len(l.spawns) < sim.MaxSeats:
		return fmt.Errorf("line %d: the map ends with %d spawns (S), and needs at least %d", l.lines[l.rows-1], len(l.spawns), sim.MaxSeats)
	case len(l.spawns) > maxSpawns:
		return l.errorAt(l.spawns[maxSpawns], "a map has at most %d spawns", maxSpawns)
	case len(l.pickups) > maxPickups:
		return l.errorAt(l.pickups[maxPickups].cell(), "a map has at most %d pickups", maxPickups)
	}
	if err := l.checkSpawns(); err != nil {
		return err
	}
	return l.checkWithoutCover()
}

func (l *layout) checkSpawns() error {
	for i, spawn := range l.spawns {
		if at := spawn.centre(); l.blocks(at.x, at.y) {
			return l.errorAt(spawn, "a spawn needs floor on all eight sides")
		}
		for _, other := range l.spawns[:i] {
			if spawn.centre().within(shoveRange, other.centre()) {
				return l.errorAt(spawn, "this spawn touches the one on line %d", l.lines[other.row])
			}
		}
	}
	reach := l.reachOn(&l.grid)
	for _, spawn := range l.spawns {
		if reach.steps[nodeAt(spawn.centre())] == unreachable {
			return l.errorAt(spawn, "no way 2 tiles wide, free of cover, joins this spawn to the one on line %d, column %d",
				l.lines[l.spawns[0].row], l.spawns[0].column+1)
		}
	}
	return l.checkBases(reach)
}

func (l *layout) checkBases(reach *field) error {
	for i, base := range l.bases {
		switch other := l.bases[1-i]; {
		case base.kind == "":
		case other.kind == "":
			return l.errorAt(base.cell(), "this base needs the other, %c; or mark neither", 'B'-i)
		case l.blocks(base.at.x, base.at.y):
			return l.errorAt(base.cell(), "a base needs floor on all eight sides")
		case reach.steps[nodeAt(base.at)] == unreachable:
			return l.errorAt(base.cell(), "no way 2 tiles wide, free of cover, joins this base to the spawns")
		case base.at.within(leastBaseGap*tile-1, other.at):
			return l.errorAt(base.cell(), "the bases must be at least %d tiles apart", leastBaseGap)
		}
	}
	return nil
}

// checkWithoutCover looks at the map as it is once all cover is shot away.
func (l *layout) checkWithoutCover() error {
	bare := l.grid
	bare.tiles = bytes.Clone(l.tiles)
	for i, t := range bare.tiles {
		if isCover(t) {
			bare.tiles[i] = floorTile
		}
	}
	reach := l.reachOn(&bare)
	for _, site := range l.pickups {
		if l.blocks(site.at.x, site.at.y) {
			return l.errorAt(site.cell(), "a pickup needs floor on all eight sides")
		}
		if reach.steps[nodeAt(site.at)] == unreachable {
			return l.errorAt(site.cell(), "no way 2 tiles wide leads to this pickup")
		}
	}
	for i, t := range l.tiles {
		here := cell{i % l.columns, i / l.columns}
		n := nodeAt(here.corner())
		if t == floorTile && min(reach.steps[n], reach.steps[n+1], reach.steps[n+nodeColumns], reach.steps[n+nodeColumns+1]) == unreachable {
			return l.errorAt(here, "no tank can get here: a gap must be at least 2 tiles wide")
		}
	}
	return nil
}

func (l *layout) reachOn(g *grid) *field {
	var passable passableNodes
	passable.update(g)
	reach := &field{}
	reach.flood(&passable, nodeAt(l.spawns[0].centre()))
	return reach
}
