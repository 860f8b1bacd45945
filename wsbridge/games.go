package wsbridge

import (
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/wsbridge/internal/assets"
)

// A game is how one of the server's games appears on the wire.
type game struct {
	input, state protocol.Action
	// browserView is nil if the game is shown as its board.
	browserView *assets.View
	latest      atomic.Pointer[described]
}

type described struct {
	rules *sim.Game
	info  *protocol.GameInfo
}

// describe makes the description again only when the maps have been read again.
func (g *game) describe(rules *sim.Game) *protocol.GameInfo {
	latest := g.latest.Load()
	if latest == nil || latest.rules != rules {
		latest = &described{rules, g.info(rules)}
		g.latest.Store(latest)
	}
	return latest.info
}

func (g *game) info(rules *sim.Game) *protocol.GameInfo {
	info := convert.Game(*rules, g.input.Component())
	info.View = viewAddress(rules.Name, g.browserView)
	return info
}

func numberGames(all []sim.Game, table *protocol.Table) (map[string]*game, error) {
	numbered, err := convert.NumberGames(all, table)
	if err != nil {
		return nil, err
	}
	games := map[string]*game{}
	for _, rules := range all {
		view, err := viewOf(rules)
		if err != nil {
			return nil, err
		}
		games[rules.Name] = &game{input: numbered[rules.Name].Input, state: numbered[rules.Name].State, browserView: view}
	}
	return games, nil
}
