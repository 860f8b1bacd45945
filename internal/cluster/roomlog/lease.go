package roomlog

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// maxPart is well under the largest message that NATS takes by default.
const maxPart = 256 << 10

// ErrLost means that another node has written to the log.
var ErrLost = errors.New("another node holds the room")

var marks atomic.Uint64

// A Lease writes one room's log. Only one goroutine may use it at a time.
type Lease struct {
	logs *Logs
	room string
	seq  uint64
}

// After returns a lease that holds a room once its first entry follows the head.
func (l *Logs) After(room string, head Head) *Lease { return &Lease{l, room, head.Seq} }

// Seq is that of the last entry. It rises with each holder of a name.
func (l *Lease) Seq() uint64 { return l.seq }

// An Entry is one write. If that fails, the same entry must be written again.
type Entry struct {
	Data []byte
	Hold Hold
	// Replaces says that no earlier entry is needed any more.
	Replaces bool

	written int // bytes
	mark    string
}

// Write adds an entry, which renews the lease.
func (l *Lease) Write(ctx context.Context, e *Entry) error {
	for {
		end := min(e.written+maxPart, len(e.Data))
		if err := l.writePart(ctx, e, end); err != nil {
			return err
		}
		e.written, e.mark = end, ""
		if end == len(e.Data) {
			return nil
		}
	}
}

func (l *Lease) writePart(ctx context.Context, e *Entry, end int) error {
	self := l.logs.node.Self
	if e.mark == "" {
		e.mark = fmt.Sprint(self.ID, " ", marks.Add(1))
	}
	message := &nats.Msg{Subject: prefix + l.room, Data: e.Data[e.written:end], Header: nats.Header{
		holderHeader: {self.ID}, nameHeader: {self.Name}, holdHeader: {string(e.Hold)}, markHeader: {e.mark},
	}}
	switch first, last := e.written == 0, end == len(e.Data); {
	case first && last && e.Replaces:
		message.Header.Set(jetstream.MsgRollup, jetstream.MsgRollupSubject)
	case first && last:
	case first:
		message.Header.Set(partHeader, "first")
	case last:
		message.Header.Set(partHeader, "last")
	default:
		message.Header.Set(partHeader, "middle")
	}
	ack, err := l.logs.node.JS.PublishMsg(ctx, message, jetstream.WithExpectLastSequencePerSubject(l.seq))
	if err == nil {
		l.seq = ack.Sequence
	}
	if !outOfOrder(err) {
		return err
	}
	switch head, headErr := l.logs.Head(ctx, l.room); {
	case headErr != nil:
		return headErr
	case head.mark == e.mark:
		l.seq = head.Seq
		return nil
	case head.Seq == l.seq:
		return err // some write is still on its way
	}
	return ErrLost
}

func outOfOrder(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant)
}

// Erase removes what the log had up to this lease's last entry, which frees the name.
func (l *Lease) Erase(ctx context.Context) error {
	return l.logs.stream.Purge(ctx, jetstream.WithPurgeSubject(prefix+l.room), jetstream.WithPurgeSequence(l.seq+1))
}
