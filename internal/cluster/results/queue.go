// Package results carries kills, results and recordings to a cluster's home node,
// through a JetStream work queue. Each arrives at least once.
package results

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
)

const (
	streamName = "hovershell-results"
	subject    = "hovershell.results"
	bucket     = "hovershell-replays"
	// filesKept bounds what recordings take on the broker, if the home never comes back.
	filesKept = 7 * 24 * time.Hour

	batchSize = 128
	// ackWait is how long after a home node's crash its last batch is handed out again.
	ackWait   = 5 * time.Second
	retryTime = 250 * time.Millisecond
	lookEvery = 20 * time.Millisecond
)

// A Queue is the stream, and the bucket for files that are too large for it.
type Queue struct {
	node   *cluster.Node
	stream jetstream.Stream
	Files  jetstream.ObjectStore
}

// Open makes both, if this is the first node.
func Open(ctx context.Context, node *cluster.Node) (*Queue, error) {
	stream, err := node.Stream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{subject}, Retention: jetstream.WorkQueuePolicy,
	})
	if err != nil {
		return nil, err
	}
	files, err := node.Objects(ctx, jetstream.ObjectStoreConfig{Bucket: bucket, TTL: filesKept})
	if err != nil {
		return nil, err
	}
	return &Queue{node, stream, files}, nil
}

// Add returns once the broker has the message.
func (q *Queue) Add(ctx context.Context, data []byte) error {
	_, err := q.node.JS.Publish(ctx, subject, data)
	return err
}

// AwaitStored returns once all that the queue has now has left it, or NATS is away, or ctx ends.
func (q *Queue) AwaitStored(ctx context.Context) {
	var last uint64
	for {
		stream, err := q.node.JS.Stream(ctx, streamName)
		if err != nil {
			return
		}
		state := stream.CachedInfo().State
		if last = cmp.Or(last, state.LastSeq); state.Msgs == 0 || state.FirstSeq > last {
			return
		}
		time.Sleep(lookEvery)
	}
}

// Consume hands the messages to store, oldest first, until ctx ends. A batch
// leaves the queue once store has returned nil for it.
func (q *Queue) Consume(ctx context.Context, store func(context.Context, [][]byte) error) {
	for ctx.Err() == nil {
		if err := q.consume(ctx, store); err != nil && ctx.Err() == nil {
			q.node.Log.Debug("results are not being read", "error", err)
			select {
			case <-ctx.Done():
			case <-time.After(retryTime):
			}
		}
	}
}

func (q *Queue) consume(ctx context.Context, store func(context.Context, [][]byte) error) error {
	setup, cancel := context.WithTimeout(ctx, ackWait)
	defer cancel()
	consumer, err := q.stream.CreateOrUpdateConsumer(setup, jetstream.ConsumerConfig{Durable: "home", AckWait: ackWait, MaxAckPending: batchSize})
	if err != nil {
		return err
	}
	messages, err := consumer.Messages(jetstream.PullMaxMessages(batchSize), jetstream.PullExpiry(2*time.Second))
	if err != nil {
		return err
	}
	defer messages.Stop()
	arrived := make(chan jetstream.Msg, batchSize)
	var stopped error
	go func() {
		defer close(arrived)
		for {
			var message jetstream.Msg
			if message, stopped = messages.Next(jetstream.NextContext(ctx)); stopped != nil {
				return
			}
			arrived <- message
		}
	}()
	var failed error
	for first := range arrived {
		batch, data := []jetstream.Msg{first}, [][]byte{first.Data()}
		for range len(arrived) {
			message := <-arrived
			batch, data = append(batch, message), append(data, message.Data())
		}
		if failed == nil {
			failed = store(ctx, data)
		}
		if failed != nil {
			messages.Stop()
			continue
		}
		for _, message := range batch {
			_ = message.Ack() // without it, the message comes once more
		}
	}
	return errors.Join(failed, stopped)
}
