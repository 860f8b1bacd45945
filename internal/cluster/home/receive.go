package home

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/repository"
)

// readEvery is how often the home looks in the stream, which each time wakes NATS.
const readEvery = 500 * time.Millisecond

// A writeReader stores the stream's writes in order. It is the only reader, so it needs no
// consumer: what is left in the stream is what has not been stored.
type writeReader struct {
	local  *repository.Local
	stream jetstream.Stream
	log    *slog.Logger

	mu sync.Mutex
	// next follows the messages that were applied but are still in the stream, if there are any.
	next uint64
	// behind is false if the last reading reached the stream's end.
	behind bool
	// lastBatch has the number of each node's last one. The stream drops a repeat only
	// for two minutes, and a node may be cut off for longer.
	lastBatch map[string]int
}

func (r *writeReader) read(ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.readSome(ctx) {
	}
}

// take stores a batch that comes straight from its node, after any that the stream has from before.
func (r *writeReader) take(ctx context.Context, batch wire.WriteBatch) (wire.None, error) {
	r.mu.Lock()
	for r.readSome(ctx) {
	}
	behind := r.behind
	if !behind && r.isNew(batch.ID) {
		r.apply(batch.Writes)
	}
	r.mu.Unlock()
	if behind {
		return wire.None{}, errors.New("earlier writes are still waiting")
	}
	return wire.None{}, r.local.Saved(ctx)
}

// readSome reports whether it stored all that it read, and may have left more.
func (r *writeReader) readSome(ctx context.Context) (more bool) {
	ctx, cancel := context.WithTimeout(ctx, streamTime)
	defer cancel()
	// The home's queue is bounded, and the stream is the better place to wait.
	left := maxWaiting / batchSize / 2
	for r.behind = true; left > 0 && r.local.Health() == nil; left-- {
		msg, err := r.stream.GetMsg(ctx, max(r.next, 1), jetstream.WithGetMsgSubject(wire.QueuedWritesSubject))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			r.behind = false
			break
		} else if err != nil {
			return false
		}
		var writes []*wire.QueuedWrite
		if err := json.Unmarshal(msg.Data, &writes); err != nil {
			r.log.Warn("a node's settings cannot be read", "error", err)
		}
		if r.isNew(msg.Header.Get(jetstream.MsgIDHeader)) {
			r.apply(writes)
		}
		r.next = msg.Sequence + 1
	}
	if r.next > 0 && r.local.Flush(ctx) == nil && r.stream.Purge(ctx, jetstream.WithPurgeSequence(r.next)) == nil {
		r.next = 0
	}
	return left == 0 && r.next == 0
}

func (r *writeReader) isNew(id string) bool {
	node, digits, _ := strings.Cut(id, ".")
	number, err := strconv.Atoi(digits)
	if err != nil {
		return true
	}
	last := r.lastBatch[node]
	r.lastBatch[node] = max(last, number)
	return number > last
}

func (r *writeReader) apply(writes []*wire.QueuedWrite) {
	for _, w := range writes {
		switch {
		case w == nil:
		case w.Admin != nil:
			r.local.LogAdmin(*w.Admin)
		case w.Visit != nil:
			r.local.CountVisit(*w.Visit)
		case w.Setting != "":
			r.local.SaveSettingAt(w.Player, w.Setting, w.Value, w.Chosen, w.Late)
		default:
			r.local.Seen(w.Player)
		}
	}
}
