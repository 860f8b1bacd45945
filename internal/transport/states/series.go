package states

import (
	"bytes"
	"sync"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/protocol"
)

const (
	// backlog is how many frames one delta may carry. It makes up for a hiccup.
	backlog = 4
	// keyAfter is the bytes between keyframes. It bounds the old strings that a newcomer is sent.
	keyAfter = 64 << 10
)

// A Series encodes each tick once, for any number of viewers. Its zero value is ready,
// and it is safe for concurrent use.
type Series struct {
	mu      sync.Mutex
	encoder delta.Encoder
	latest  Step
	tick    uint32
	recent  [backlog][]byte // by a step's number
	written int             // since the keyframe

	outline        *protocol.State
	outlined       int // the step at which it changed
	marshal, spare []byte
}

// A Step is a place in a series. The zero Step is in none.
type Step struct {
	series *Series
	// number counts from 1, and key is that of the last keyframe.
	number, key int
}

// Add encodes a state, and keeps its outline. It reports false if the series has a
// later tick, or the state is beyond the codec's limits.
func (s *Series) Add(p *Parts) (Step, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest.number > 0 && p.Tick <= s.tick {
		return Step{}, false
	}
	s.tick, s.latest.series = p.Tick, s
	s.latest.number++
	if s.latest.number == 1 || s.written >= keyAfter {
		s.encoder.Reset()
		s.latest.key, s.written = s.latest.number, 0
	}
	frame := &s.recent[s.latest.number%backlog]
	var err error
	if *frame, err = s.encoder.Append((*frame)[:0], &p.Frame); err == nil {
		s.spare, err = proto.MarshalOptions{}.MarshalAppend(s.spare[:0], p.Outline)
	}
	s.written += len(*frame)
	if err != nil {
		s.written = keyAfter
		return Step{}, false
	}
	if s.outline == nil || !bytes.Equal(s.spare, s.marshal) {
		s.outline, s.outlined, s.marshal, s.spare = p.Outline, s.latest.number, s.spare, s.marshal
	}
	return s.latest, true
}

// Gap returns how many frames take a viewer from an earlier step to this one. It is
// zero if they have to start afresh.
func (to Step) Gap(from Step) int {
	if gap := to.number - from.number; from.series == to.series && from.key == to.key && gap <= backlog {
		return gap
	}
	return 0
}

// Delta returns the message that crosses a gap, or nil if it can no longer be made.
func (to Step) Delta(gap int) *protocol.Delta {
	s := to.series
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest != to {
		return nil
	}
	message := &protocol.Delta{Tick: s.tick, Key: gap == 0}
	if message.Key || to.number-s.outlined < gap {
		message.Outline = s.outline
	}
	if message.Key {
		gap = to.number - to.key + 1
	}
	if gap > backlog {
		var err error
		if message.Frames, err = s.encoder.CatchUp(nil); err != nil {
			return nil
		}
		return message
	}
	for number := to.number - gap + 1; number <= to.number; number++ {
		message.Frames = append(message.Frames, s.recent[number%backlog]...)
	}
	return message
}
