// Package roomlog keeps a log for each open room of a cluster, in one JetStream
// stream. Whoever wrote a log's last entry holds the room. Each write names the
// entry before it, so a node that has lost a room can add nothing to its log.
//
// It knows nothing of what the entries mean.
package roomlog

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
)

const (
	streamName = "hovershell-rooms"
	prefix     = "hovershell.log."

	holderHeader = "Holder"
	nameHeader   = "Holder-Name"
	holdHeader   = "Standing"
	// markHeader tells a holder's own write from any other, after a lost answer.
	markHeader = "Mark"
	// partHeader is "first", "middle" or "last" in an entry of several messages.
	partHeader = "Part"
)

// A Hold says when another node may take a room.
type Hold string

const (
	// Shared rooms stand still when their lease runs out.
	Shared Hold = "shared"
	// Alone rooms have all their players on their own node, and go on without NATS.
	Alone Hold = "alone"
	// Free rooms were left by a node that has stopped.
	Free Hold = "free"
)

// Logs are the logs of all rooms.
type Logs struct {
	node   *cluster.Node
	stream jetstream.Stream
}

// Open makes the stream, if this is the first node.
func Open(ctx context.Context, node *cluster.Node) (*Logs, error) {
	stream, err := node.Stream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{prefix + ">"}, AllowRollup: true,
	})
	if err != nil {
		return nil, err
	}
	return &Logs{node, stream}, nil
}

// A Head is the last entry of a log. It is zero for a room that is not open.
type Head struct {
	Seq uint64
	// Holder is the ID of a node, and HolderName its name.
	Holder, HolderName string
	Hold               Hold
	Time               time.Time

	mark string
}

// Head asks the stream's leader, so its answer is never an old one.
func (l *Logs) Head(ctx context.Context, room string) (Head, error) {
	last, err := l.stream.GetLastMsgForSubject(ctx, prefix+room)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return Head{}, nil
	} else if err != nil {
		return Head{}, err
	}
	h := last.Header
	return Head{last.Sequence, h.Get(holderHeader), h.Get(nameHeader), Hold(h.Get(holdHeader)), last.Time, h.Get(markHeader)}, nil
}

// Rooms names every room that has a log.
func (l *Logs) Rooms(ctx context.Context) (names []string, err error) {
	// Info writes to its handle, which others are reading.
	stream, err := l.node.JS.Stream(ctx, streamName)
	if err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(prefix+">"))
	if err != nil {
		return nil, err
	}
	for subject := range info.State.Subjects {
		names = append(names, strings.TrimPrefix(subject, prefix))
	}
	return names, nil
}

// Read returns a log's whole entries up to a head, leaving out empty ones. It
// gives [ErrLost] if the log has gone on since.
func (l *Logs) Read(ctx context.Context, room string, head Head) (entries [][]byte, err error) {
	reader, err := retry.Hedge(ctx, func(ctx context.Context) (jetstream.Consumer, error) {
		return l.stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			FilterSubject: prefix + room, AckPolicy: jetstream.AckNonePolicy, MemoryStorage: true, Replicas: 1, InactiveThreshold: 5 * time.Second,
		})
	})
	if err != nil {
		return nil, err
	}
	for {
		// In a cluster of NATS servers, ours may not have heard yet which one has the new reader.
		if entries, err = fetch(ctx, reader, head); !errors.Is(err, nats.ErrNoResponders) {
			return entries, err
		}
		select {
		case <-time.After(5 * time.Millisecond):
		case <-ctx.Done():
			return nil, err
		}
	}
}

func fetch(ctx context.Context, reader jetstream.Consumer, head Head) (entries [][]byte, err error) {
	count := reader.CachedInfo().NumPending
	if count == 0 {
		return nil, ErrLost
	}
	batch, err := reader.Fetch(int(count), jetstream.FetchContext(ctx))
	if err != nil {
		return nil, err
	}
	var entry []byte
	var last jetstream.Msg
	for last = range batch.Messages() {
		part := last.Headers().Get(partHeader)
		if part == "" || part == "first" {
			entry = nil // a writer may have died in the middle of the one before
		}
		if entry = append(entry, last.Data()...); len(entry) > 0 && (part == "" || part == "last") {
			entries = append(entries, entry)
		}
		count--
	}
	switch {
	case count > 0:
		return nil, errors.Join(errors.New("the log was not read to its end"), batch.Error())
	case last.Headers().Get(markHeader) != head.mark:
		return nil, ErrLost
	}
	return entries, nil
}
