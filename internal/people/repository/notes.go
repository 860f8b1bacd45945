package repository

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// What never blocks waits in a node's memory until NATS has it, and in a stream until
// the home has it on disk.
var notesStream = jetstream.StreamConfig{Name: "hovershell-notes", Subjects: []string{notesSubject}, MaxBytes: 256 << 20}

const (
	notesSubject = "hovershell.notes"
	notesEvery   = 100 * time.Millisecond
	notesTime    = 2 * time.Second
	// readEvery is how often the home looks in the stream, which each time wakes NATS.
	readEvery = 500 * time.Millisecond
	// maxNotes bounds those in memory. Further ones are dropped, and logged.
	maxNotes = 20_000
	// notesAtOnce keeps a message under a megabyte, even with every byte escaped.
	notesAtOnce = 100
)

// A note is a setting, or a line of the admins' log, or else says that a player was seen.
type note struct {
	about
	Value string     `json:",omitempty"`
	Admin *adminLine `json:",omitempty"`
}

type about struct {
	Player  int64
	Setting string `json:",omitempty"`
}

type adminLine struct{ Admin, Action, Target, Detail string }

func (n note) apply(to noted) {
	switch {
	case n.Admin != nil:
		to.LogAdmin(n.Admin.Admin, n.Admin.Action, n.Admin.Target, n.Admin.Detail)
	case n.Setting != "":
		to.SaveSetting(n.Player, n.Setting, n.Value)
	default:
		to.Seen(n.Player)
	}
}

// A noteWriter is [noted] on a node that is not the home.
type noteWriter struct {
	js  jetstream.JetStream
	log *slog.Logger
	// sending is tried again under the same ID, so that the stream takes it once.
	sending   []note
	sendingID string

	mu      sync.Mutex
	waiting []*note
	latest  map[about]*note
	dropped int
}

func (w *noteWriter) SaveSetting(id int64, name, value string) {
	w.add(note{about: about{id, name}, Value: value})
}

func (w *noteWriter) Seen(id int64) { w.add(note{about: about{Player: id}}) }

func (w *noteWriter) LogAdmin(admin, action, target, detail string) {
	w.add(note{Admin: &adminLine{admin, action, target, detail}})
}

func (w *noteWriter) add(n note) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch older := w.latest[n.about]; {
	case n.Admin != nil:
		w.waiting = append(w.waiting, &n)
	case older != nil:
		*older = n
	case len(w.waiting) < maxNotes:
		if w.latest == nil {
			w.latest = map[about]*note{}
		}
		w.waiting, w.latest[n.about] = append(w.waiting, &n), &n
	default:
		w.dropped++
		if w.dropped == 1 {
			w.log.Error("too many settings are waiting for NATS; new ones are being lost", "limit", maxNotes)
		}
	}
}

func (w *noteWriter) next() (batch []note) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.waiting) > 0 && len(batch) < notesAtOnce {
		batch = append(batch, *w.waiting[0])
		delete(w.latest, w.waiting[0].about)
		w.waiting, w.dropped = w.waiting[1:], 0
	}
	return batch
}

func (w *noteWriter) send(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, notesTime)
	defer cancel()
	for {
		if w.sending == nil {
			w.sending = w.next()
			if w.sending == nil {
				return
			}
			w.sendingID = rand.Text()
		}
		data, _ := json.Marshal(w.sending) // plain fields
		if _, err := w.js.Publish(ctx, notesSubject, data, jetstream.WithMsgID(w.sendingID)); err != nil {
			return
		}
		w.sending = nil
	}
}

func (w *noteWriter) sendLast() {
	w.send(context.Background())
	if w.sending != nil {
		w.log.Warn("NATS is out of reach, so the latest settings are lost")
	}
}

// A noteReader stores the stream's notes in order. It is the only reader, so it needs no
// consumer: what is left in the stream is what has not been stored.
type noteReader struct {
	home   *Home
	stream jetstream.Stream
	log    *slog.Logger
	// next follows the messages that were applied but are still in the stream, if there are any.
	next uint64
}

func (r *noteReader) read(ctx context.Context) {
	for r.readSome(ctx) {
	}
}

// readSome reports whether it stored all that it read, and may have left more.
func (r *noteReader) readSome(ctx context.Context) (more bool) {
	ctx, cancel := context.WithTimeout(ctx, notesTime)
	defer cancel()
	// The home's queue is bounded, and the stream is the better place to wait.
	left := maxNotes / notesAtOnce / 2
	for ; left > 0 && r.home.Health() == nil; left-- {
		msg, err := r.stream.GetMsg(ctx, max(r.next, 1), jetstream.WithGetMsgSubject(notesSubject))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			break
		} else if err != nil {
			return false
		}
		var notes []note
		if err := json.Unmarshal(msg.Data, &notes); err != nil {
			r.log.Warn("a node's settings cannot be read", "error", err)
		}
		for _, n := range notes {
			n.apply(r.home)
		}
		r.next = msg.Sequence + 1
	}
	if r.next > 0 && r.home.Flush(ctx) == nil && r.stream.Purge(ctx, jetstream.WithPurgeSequence(r.next)) == nil {
		r.next = 0
	}
	return left == 0 && r.next == 0
}
