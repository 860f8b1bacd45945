package protocol

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"
)

// A game's own messages use these components. Those below are the server's.
const (
	FirstOwnComponent = 32
	LastOwnComponent  = 63
)

const serviceType = 2

// An Action is one kind of packet.
type Action struct {
	// Index is type<<22 | component<<16 | action, as in the header.
	Index uint32
	// Name stands for the index in plain JSON.
	Name string
	// FromServer is set for what only the server sends.
	FromServer bool
	// New returns an empty message of the type that the action carries.
	New func() proto.Message
}

// Component returns the number of the component that lists the action.
func (a Action) Component() uint32 { return a.Index >> 16 & LastOwnComponent }

// GameActions returns the actions that carry a game's [Input] and [State]:
// TanksInput and TanksState for tanks. [Joined] tells a client the component.
func GameActions(game string, component uint32) (input, state Action) {
	if game != "" {
		game = strings.ToUpper(game[:1]) + game[1:]
	}
	base := serviceType<<22 | component<<16
	return Action{Index: base | 1, Name: game + "Input", New: func() proto.Message { return new(Input) }},
		Action{Index: base | 2, Name: game + "State", New: func() proto.Message { return new(State) }, FromServer: true}
}

// A Table holds the actions that one end of a connection understands. The zero
// value is empty. It is safe for concurrent use once nothing more is added.
type Table struct {
	byIndex map[uint32]Action
	byName  map[string]Action
}

// NewTable returns a table of Hovershell's own [Actions].
func NewTable() *Table {
	table := new(Table)
	for _, action := range Actions() {
		table.put(action)
	}
	return table
}

// Add extends the table. An action that is already there is left alone, and one
// that takes another's index or name is refused.
func (t *Table) Add(actions ...Action) error {
	for _, action := range actions {
		if old, taken := t.byIndex[action.Index]; taken && old.Name != action.Name {
			return fmt.Errorf("action %s has index %#06x, which belongs to %s", action.Name, action.Index, old.Name)
		}
		old, taken := t.byName[action.Name]
		if !taken {
			t.put(action)
		} else if old.Index != action.Index {
			return fmt.Errorf("the name %s belongs to action %#06x, so %#06x cannot have it", action.Name, old.Index, action.Index)
		}
	}
	return nil
}

func (t *Table) put(action Action) {
	if t.byIndex == nil {
		t.byIndex, t.byName = map[uint32]Action{}, map[string]Action{}
	}
	t.byIndex[action.Index], t.byName[action.Name] = action, action
}
