// Package protocol is Hovershell's wire format: the messages of
// hovershell.proto, and the packets that carry them in three encodings.
//
// It knows nothing of sockets, rooms or rules.
package protocol

import _ "embed" // for Schema

//go:generate go run ../cmd/hovershell gen go -f hovershell.proto -o ..
//go:generate go run ../cmd/hovershell gen js -f hovershell.proto -o ../wsbridge/web/protocol.js

// Schema is the text of hovershell.proto.
//
//go:embed hovershell.proto
var Schema string
