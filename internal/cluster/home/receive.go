package home

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/store"
)

// readEvery is how often the home looks in the stream, which each time wakes NATS.
const readEvery = 500 * time.Millisecond

// A writeReader stores the stream's writes in order. It is the only reader, so it needs no
// consumer: what is left in the stream is what has not been stored.
type writeReader struct {
	local  *repository.Local
	stream jetstream.Stream
	log    *slog.Logger
	// next follows the messages that were applied but are still in the stream, if there are any.
	next uint64
	// lastBatch has the number of each node's last one. The stream drops a repeat only
	// for two minutes, and a node may be cut off for longer.
	lastBatch map[string]string
}

func (r *writeReader) read(ctx context.Context) {
	for r.readSome(ctx) {
	}
}

// readSome reports whether it stored all that it read, and may have left more.
func (r *writeReader) readSome(ctx context.Context) (more bool) {
	ctx, cancel := context.WithTimeout(ctx, streamTime)
	defer cancel()
	// The home's queue is bounded, and the stream is the better place to wait.
	left := maxWaiting / batchSize / 2
	for ; left > 0 && r.local.Health() == nil; left-- {
		msg, err := r.stream.GetMsg(ctx, max(r.next, 1), jetstream.WithGetMsgSubject(wire.QueuedWritesSubject))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			break
		} else if err != nil {
			return false
		}
		if r.isNew(msg.Header.Get(jetstream.MsgIDHeader)) {
			r.apply(msg.Data)
		}
		r.next = msg.Sequence + 1
	}
	if r.next > 0 && r.local.Flush(ctx) == nil && r.stream.Purge(ctx, jetstream.WithPurgeSequence(r.next)) == nil {
		r.next = 0
	}
	return left == 0 && r.next == 0
}

func (r *writeReader) isNew(id string) bool {
	node, number, numbered := strings.Cut(id, ".")
	if !numbered {
		return true
	}
	repeated := r.lastBatch[node] == number
	r.lastBatch[node] = number
	return !repeated
}

func (r *writeReader) apply(batch []byte) {
	var writes []wire.QueuedWrite
	if err := json.Unmarshal(batch, &writes); err != nil {
		r.log.Warn("a node's settings cannot be read", "error", err)
	}
	for _, w := range writes {
		switch {
		case w.Admin != nil:
			a := w.Admin
			r.local.AddAdminLine(store.AdminLine{Token: a.Token, Time: cmp.Or(a.Time, time.Now()), Admin: a.Admin, Action: a.Action, Target: a.Target, Detail: a.Detail})
		case w.Setting != "":
			r.local.SaveSetting(w.Player, w.Setting, w.Value)
		default:
			r.local.Seen(w.Player)
		}
	}
}
