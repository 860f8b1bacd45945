package request

// ChatCommands are for the tests that need a whole site, which imports this package.
func ChatCommands() []*Row { return commands(nil, Chat) }
