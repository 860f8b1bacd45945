// Package inbox keeps direct messages and notices for accounts that are away. A sender is told the same of
// someone who is away, who appears offline or who ignores them, and never learns whether a message was read.
//
// It also keeps the lobby's recent chat over a restart.
//
// It stores IDs and no account's name, and knows nothing of terminals, packets or other processes.
package inbox
