package wsbridge

import (
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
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

func numberGames(all []sim.Game, table *protocol.Table) (map[string]*game, error) {
	numbered, err := convert.NumberGames(all, table)
	games := map[string]*game{}
	for name, actions := range numbered {
		games[name] = &game{input: actions.Input, state: actions.State}
	}
	return games, err
}
