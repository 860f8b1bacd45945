package states

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/protocol"
)

// A Reader follows one connection's deltas. Its zero value is ready.
type Reader struct {
	decoder  delta.Decoder
	parts    Parts
	outline  *protocol.State // nil until a key has come
	playback *protocol.Playback
	ghosts   []*protocol.Ghost
}

// Take moves on by a delta. After an error it takes only a key.
func (r *Reader) Take(message *protocol.Delta) (err error) {
	if message.Key {
		r.decoder.Reset()
	}
	if message.Key || r.outline != nil && message.Outline != nil {
		r.outline = message.Outline
	}
	if r.outline == nil {
		return errors.New("a delta came before its key")
	}
	r.parts.Tick, r.playback, r.ghosts = message.Tick, message.Playback, message.Ghosts
	for rest := message.Frames; len(rest) > 0 && err == nil; {
		rest, err = r.decoder.Next(rest)
	}
	if err == nil {
		err = r.decoder.Frame(&r.parts.Frame)
	}
	if err != nil {
		r.outline = nil
		return fmt.Errorf("a delta is damaged: %w", err)
	}
	return nil
}

// State returns what the last delta led to, with its terrain. It is the caller's to change.
func (r *Reader) State() *protocol.State {
	r.parts.Outline = proto.CloneOf(r.outline)
	r.parts.Outline.Playback, r.parts.Outline.Ghosts = r.playback, r.ghosts
	return r.parts.Join(true)
}
