package sim

import "slices"

// MapsFor returns the maps that a mode can be played on. Where a host has put an
// unsuited one in the place of one of the DailyMaps, the mode keeps the original.
func (g *Game) MapsFor(mode Mode) (maps []Map) {
	switch {
	case mode.Tutorial:
		return nil
	case g.Unsuited == nil:
		return g.Maps
	}
	for _, arena := range g.Maps {
		if g.Unsuited(mode, arena) == "" {
			maps = append(maps, arena)
		} else if i := slices.IndexFunc(g.DailyMaps, func(m Map) bool { return m.Name == arena.Name }); i >= 0 && g.Unsuited(mode, g.DailyMaps[i]) == "" {
			maps = append(maps, g.DailyMaps[i])
		}
	}
	return maps
}
