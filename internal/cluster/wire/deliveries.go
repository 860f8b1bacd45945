package wire

import (
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
)

// These go to every edge.
var (
	GameMessages = topic[GameMessage]("game-messages")
	// Receipts count the connections that those have reached, by the sender's node and then by the sender.
	Receipts = topic[map[string]map[int64]int]("receipts")
	// RelayLines are those of the chat relay.
	RelayLines = topic[RelayLine]("relay")
)

// A GameMessage is a game's own message, or a line from one of its handlers.
type GameMessage struct {
	From room.Person       `json:"from"`
	To   accounts.Audience `json:"to"`
	Line string            `json:"line,omitempty"`
	// Packets has a message in each of the protocol's encodings, and Bytes is the size that is paid for.
	Packets [][]byte `json:"packets,omitempty"`
	Bytes   int      `json:"bytes,omitempty"`
}

// A RelayLine is for the clients in one of the relay's lobbies.
type RelayLine struct {
	Lobby string `json:"lobby"`
	Line  string `json:"line"`
}
