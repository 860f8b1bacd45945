// Package wsbridge is the web front end: the browser client, the packets of
// package protocol over WebSocket and WebRTC, read-only JSON, and the chat
// relay.
//
// It knows a room only as a member does, and never asks which game is being
// played. It knows nothing of terminals.
package wsbridge
