package request

import "slices"

// ChatCommands are for the tests that need a whole site, which imports this package.
func ChatCommands() []*Row { return commands(nil, Chat) }

// AdminRows are all that need an admin's key.
func AdminRows() []*Row {
	return slices.DeleteFunc(slices.Clone(table), func(row *Row) bool { return row.Who != Admin })
}

// IsScreen reports whether a command needs a terminal.
func (r *Row) IsScreen() bool { return r.screen != nil }
