package home

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// A queued write waits in a node's memory until NATS has it, and in this stream until
// the home has it on disk.
var writesStream = jetstream.StreamConfig{Name: wire.QueuedWritesStream, Subjects: []string{wire.QueuedWritesSubject}, MaxBytes: 256 << 20}

const (
	sendEvery  = 100 * time.Millisecond
	streamTime = 2 * time.Second
	// maxWaiting bounds the writes in memory. Further ones are dropped, and logged.
	maxWaiting = 20_000
	// batchSize keeps a message under a megabyte, even with every byte escaped.
	batchSize = 100
)

// A writeKey is the same for two writes if the later makes the earlier needless.
type writeKey struct {
	player  int64
	setting string
}

func keyOf(w *wire.QueuedWrite) writeKey { return writeKey{w.Player, w.Setting} }

// A writeSender is the [repository.QueuedWrites] of a node that is not the home.
type writeSender struct {
	js     jetstream.JetStream
	log    *slog.Logger
	nodeID string
	// sending is tried again under the same number, so that it is stored once.
	sending []wire.QueuedWrite
	number  int

	mu      sync.Mutex
	waiting []*wire.QueuedWrite
	latest  map[writeKey]*wire.QueuedWrite
	dropped int
}

func newWriteSender(node *cluster.Node) *writeSender {
	return &writeSender{js: node.JS, log: node.Log, nodeID: node.Self.ID, latest: map[writeKey]*wire.QueuedWrite{}}
}

func (s *writeSender) SaveSetting(id int64, name, value string) {
	s.add(&wire.QueuedWrite{Player: id, Setting: name, Value: value})
}

func (s *writeSender) Seen(id int64) { s.add(&wire.QueuedWrite{Player: id}) }

func (s *writeSender) LogAdmin(admin, action, target, detail string) {
	s.add(&wire.QueuedWrite{Admin: &wire.AdminLine{Admin: admin, Action: action, Target: target, Detail: detail}})
}

func (s *writeSender) add(w *wire.QueuedWrite) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch older := s.latest[keyOf(w)]; {
	case w.Admin != nil:
		s.waiting = append(s.waiting, w)
	case older != nil:
		*older = *w
	case len(s.waiting) < maxWaiting:
		s.waiting, s.latest[keyOf(w)] = append(s.waiting, w), w
	default:
		s.dropped++
		if s.dropped == 1 {
			s.log.Error("too many settings are waiting for NATS; new ones are being lost", "limit", maxWaiting)
		}
	}
}

func (s *writeSender) nextBatch() (batch []wire.QueuedWrite) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.waiting) > 0 && len(batch) < batchSize {
		batch = append(batch, *s.waiting[0])
		delete(s.latest, keyOf(s.waiting[0]))
		s.waiting, s.dropped = s.waiting[1:], 0
	}
	return batch
}

func (s *writeSender) send(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, streamTime)
	defer cancel()
	for {
		if s.sending == nil {
			s.sending = s.nextBatch()
			if s.sending == nil {
				return
			}
			s.number++
		}
		data, _ := json.Marshal(s.sending) // plain fields
		if _, err := s.js.Publish(ctx, wire.QueuedWritesSubject, data, jetstream.WithMsgID(fmt.Sprint(s.nodeID, ".", s.number))); err != nil {
			return
		}
		s.sending = nil
	}
}

func (s *writeSender) sendLast() {
	s.send(context.Background())
	if s.sending != nil {
		s.log.Warn("NATS is out of reach, so the latest settings are lost")
	}
}
