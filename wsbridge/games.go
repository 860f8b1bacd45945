package wsbridge

import (
	"fmt"
	"sync/atomic"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/wsbridge/internal/convert"
)

// A game is how one of the server's games appears on the wire.
type game struct {
	input, state protocol.Action
	latest       atomic.Pointer[described]
}

type described struct {
	rules *sim.Game
	info  *protocol.GameInfo
}

// describe makes the description again only when the maps have been read again.
func (g *game) describe(rules *sim.Game) *protocol.GameInfo {
	latest := g.latest.Load()
	if latest == nil || latest.rules != rules {
		latest = &described{rules, convert.Game(*rules, g.input.Component())}
		g.latest.Store(latest)
	}
	return latest.info
}

// numberGames gives each game the component that the schema has for it, or else
// the next one free, and adds its actions to the table.
func numberGames(all []sim.Game, table *protocol.Table) (map[string]*game, error) {
	inSchema := map[string]uint32{}
	var last uint32
	for _, action := range protocol.Actions() {
		inSchema[action.Name] = action.Component()
		last = max(last, action.Component())
	}
	games := map[string]*game{}
	for _, rules := range all {
		input, _ := protocol.GameActions(rules.Name, 0)
		component, listed := inSchema[input.Name]
		if !listed {
			last++
			component = last
		}
		if component >= protocol.FirstOwnComponent {
			return nil, fmt.Errorf("game %s: the protocol has no component left for it", rules.Name)
		}
		g := new(game)
		g.input, g.state = protocol.GameActions(rules.Name, component)
		if err := table.Add(g.input, g.state); err != nil {
			return nil, fmt.Errorf("game %s: %w", rules.Name, err)
		}
		games[rules.Name] = g
	}
	return games, nil
}
