package home

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/store"
)

// A queued write waits on its node until the home or NATS has it, in a file if that takes long.
// While the home is away, it waits in this stream.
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
	js   jetstream.JetStream
	log  *slog.Logger
	node *cluster.Node
	// sending is tried again under the same number, so that it is stored once.
	sending []*wire.QueuedWrite
	number  int
	// spool is nil on a node that has no folder to write in.
	spool *disk.Spool

	mu      sync.Mutex
	waiting []*wire.QueuedWrite
	latest  map[writeKey]*wire.QueuedWrite
	// unfiled are those of sending and waiting that the file lacks.
	unfiled map[*wire.QueuedWrite]bool
	// dropping is set from the first write that is dropped until there is room again.
	dropping bool
	lost     int
	// attempts counts the tries at sending that have begun, and tried those that have ended.
	attempts, tried int
	// refused says that neither NATS nor the file took the last.
	refused bool
}

func newWriteSender(node *cluster.Node, file disk.Claim) *writeSender {
	s := &writeSender{
		js: node.JS, log: node.Log, node: node, spool: file.Spool,
		latest: map[writeKey]*wire.QueuedWrite{}, unfiled: map[*wire.QueuedWrite]bool{},
	}
	for _, record := range file.Records {
		w := new(wire.QueuedWrite)
		if err := json.Unmarshal(record, w); err != nil {
			s.log.Error("a setting that waited in the file is damaged, and is dropped", "error", err)
			s.lost++
			continue
		}
		w.Late = true
		s.add(w)
	}
	clear(s.unfiled)
	return s
}

func (s *writeSender) SaveSetting(id int64, name, value string) {
	s.add(&wire.QueuedWrite{Player: id, Setting: name, Value: value, Chosen: time.Now().UnixMicro()})
}

func (s *writeSender) Seen(id int64) { s.add(&wire.QueuedWrite{Player: id}) }

func (s *writeSender) CountVisit(count store.VisitCount) { s.add(&wire.QueuedWrite{Visit: &count}) }

func (s *writeSender) LogAdmin(line store.AdminLine) {
	line.Token, line.Time = rand.Int64(), time.Now()
	s.add(&wire.QueuedWrite{Admin: &line})
}

func (s *writeSender) add(w *wire.QueuedWrite) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch older := s.latest[keyOf(w)]; {
	case w.Admin != nil, w.Visit != nil && len(s.waiting) < maxWaiting:
		s.waiting = append(s.waiting, w)
	case older != nil:
		*older, w = *w, older
	case len(s.waiting) < maxWaiting:
		s.waiting, s.latest[keyOf(w)] = append(s.waiting, w), w
	default:
		if !s.dropping {
			s.log.Error("too many settings are waiting for NATS; new ones are being lost", "limit", maxWaiting)
		}
		s.dropping = true
		s.lost++
		return
	}
	s.unfiled[w] = true
}

func (s *writeSender) nextBatch() (batch []*wire.QueuedWrite) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.waiting) > 0 && len(batch) < batchSize {
		batch = append(batch, s.waiting[0])
		delete(s.latest, keyOf(s.waiting[0]))
		s.waiting, s.dropping = s.waiting[1:], false
	}
	return batch
}

// Saved waits until NATS or the file has the writes so far, or neither takes them.
func (s *writeSender) Saved(ctx context.Context) (err error) {
	s.mu.Lock()
	begun := s.attempts
	s.mu.Unlock()
	done := func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.tried > begun && s.refused {
			err = errAway
		}
		return len(s.unfiled) == 0 || s.tried > begun
	}
	if !retry.Until(ctx, done) {
		return ctx.Err()
	}
	return err
}

// send hands what waits to NATS, or else to the file.
func (s *writeSender) send(ctx context.Context) { s.sendOrFile(ctx, false) }

func (s *writeSender) sendOrFile(ctx context.Context, lastChance bool) {
	s.mu.Lock()
	s.attempts++
	s.mu.Unlock()
	var err error
	if s.publish(ctx) != nil {
		err = s.file(lastChance)
	} else if s.spool != nil {
		_ = s.spool.Clear() // the next attempt tries again
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tried, s.refused = s.attempts, err != nil
}

func (s *writeSender) publish(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, streamTime)
	defer cancel()
	for {
		if s.sending == nil {
			s.sending = s.nextBatch()
			if s.sending == nil {
				return nil
			}
			s.number++
		}
		if !s.node.Connected() {
			return errAway
		}
		if err := s.deliver(ctx, wire.WriteBatch{ID: fmt.Sprint(s.node.Self.ID, ".", s.number), Writes: s.sending}); err != nil {
			return err
		}
		s.mu.Lock()
		for _, w := range s.sending {
			delete(s.unfiled, w)
		}
		s.mu.Unlock()
		s.sending = nil
	}
}

// deliver uses the stream only if the home is away or cannot store, since NATS may keep a removed
// message on its disk for a while. A home that is merely slow is tried again.
func (s *writeSender) deliver(ctx context.Context, batch wire.WriteBatch) error {
	if s.node.HomeInReach() {
		_, err := cluster.Call(ctx, s.node, cluster.Home, wire.StoreWrites, batch)
		if err == nil || ctx.Err() != nil {
			return err
		}
	}
	_, err := s.js.Publish(ctx, wire.QueuedWritesSubject, wire.Marshal(batch.Writes), jetstream.WithMsgID(batch.ID))
	return err
}

// file leaves a crowded file's room for the last chance, when each setting has its final value.
func (s *writeSender) file(lastChance bool) error {
	if s.spool == nil || s.spool.Crowded() && !lastChance {
		return errors.New("the file has no room")
	}
	var writes []*wire.QueuedWrite
	var records [][]byte
	s.mu.Lock()
	for _, w := range slices.Concat(s.sending, s.waiting) {
		if s.unfiled[w] {
			writes, records = append(writes, w), append(records, wire.Marshal(w))
		}
	}
	s.mu.Unlock()

	n, err := s.spool.Append(records...)
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, w := range writes[:n] {
		if bytes.Equal(records[i], wire.Marshal(w)) { // or it has changed meanwhile
			delete(s.unfiled, w)
		}
	}
	return err
}

// sendLast returns an error if any write has been lost.
func (s *writeSender) sendLast() error {
	s.sendOrFile(context.Background(), true)
	s.mu.Lock()
	defer s.mu.Unlock()
	if filed := len(s.sending) + len(s.waiting) - len(s.unfiled); filed > 0 {
		s.log.Warn("settings wait in a file, and will be stored after the next start", "count", filed, "file", s.spool.Path())
	}
	if lost := s.lost + len(s.unfiled); lost > 0 {
		return fmt.Errorf("settings and lines of the admins' log lost, since neither NATS nor the data folder took them: %d", lost)
	}
	return nil
}
