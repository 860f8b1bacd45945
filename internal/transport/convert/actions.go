package convert

import (
	"fmt"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// GameActions carry one game's inputs and states.
type GameActions struct{ Input, State protocol.Action }

// NumberGames gives each game the component that the schema has for it, or else
// the next one free, and adds its actions to the table.
func NumberGames(all []sim.Game, table *protocol.Table) (map[string]GameActions, error) {
	inSchema := map[string]uint32{}
	var last uint32
	for _, action := range protocol.Actions() {
		inSchema[action.Name] = action.Component()
		last = max(last, action.Component())
	}
	games := map[string]GameActions{}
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
		input, state := protocol.GameActions(rules.Name, component)
		if err := table.Add(input, state); err != nil {
			return nil, fmt.Errorf("game %s: %w", rules.Name, err)
		}
		games[rules.Name] = GameActions{input, state}
	}
	return games, nil
}
