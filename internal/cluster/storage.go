package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster/retry"
)

const (
	// startTime leaves a new cluster of NATS servers time to elect its leaders.
	startTime = 30 * time.Second
	// tryTime bounds a request to JetStream, which gives no answer during an election.
	tryTime    = 2 * time.Second
	retryAfter = 100 * time.Millisecond
)

// Stream opens a stream, and makes it if it is missing. Any number of nodes may do so at once.
// A stream that is full refuses new messages, and never drops old ones.
func (n *Node) Stream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	config.Discard = jetstream.DiscardNew
	return ensure(ctx, n, config.Name, newCapacity(config.MaxBytes, streamBytes),
		func(ctx context.Context, c capacity) error {
			config.Replicas, config.MaxBytes = c.replicas, c.maxBytes
			_, err := n.JS.CreateStream(ctx, config)
			return err
		},
		func(_ context.Context, stream jetstream.Stream) (jetstream.Stream, error) { return stream, nil })
}

// Bucket is [Node.Stream] for a key-value bucket.
func (n *Node) Bucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	return ensure(ctx, n, "KV_"+config.Bucket, newCapacity(config.MaxBytes, bucketBytes),
		func(ctx context.Context, c capacity) error {
			config.Replicas, config.MaxBytes = c.replicas, c.maxBytes
			_, err := n.JS.CreateKeyValue(ctx, config)
			return err
		},
		func(ctx context.Context, _ jetstream.Stream) (jetstream.KeyValue, error) {
			return n.JS.KeyValue(ctx, config.Bucket)
		})
}

// Objects is [Node.Stream] for an object store.
func (n *Node) Objects(ctx context.Context, config jetstream.ObjectStoreConfig) (jetstream.ObjectStore, error) {
	return ensure(ctx, n, "OBJ_"+config.Bucket, newCapacity(config.MaxBytes, streamBytes),
		func(ctx context.Context, c capacity) error {
			config.Replicas, config.MaxBytes = c.replicas, c.maxBytes
			_, err := n.JS.CreateObjectStore(ctx, config)
			return err
		},
		func(ctx context.Context, stream jetstream.Stream) (jetstream.ObjectStore, error) {
			objects, err := n.JS.ObjectStore(ctx, config.Bucket)
			return objectStore{objects, stream}, err
		})
}

// ensure looks before it makes, since making needs more of NATS's servers to be up.
func ensure[T any](ctx context.Context, n *Node, name string, c capacity,
	create func(context.Context, capacity) error, open func(context.Context, jetstream.Stream) (T, error),
) (found T, err error) {
	ctx, giveUp := context.WithTimeout(ctx, startTime)
	defer giveUp()
	err = keepTrying(ctx, func(ctx context.Context) error {
		stream, err := n.openStream(ctx, name)
		for errors.Is(err, jetstream.ErrStreamNotFound) {
			err = create(ctx, c)
			if err == nil {
				n.Log.Info("made a stream in NATS", "stream", name, "replicas", c.replicas, "max_bytes", c.maxBytes)
			}
			if err == nil || c.adapt(err) {
				stream, err = n.openStream(ctx, name)
			}
		}
		if isOverLimit(err) {
			giveUp()
		}
		if err == nil {
			found, err = open(ctx, stream)
		}
		return err
	})
	if err != nil {
		return found, fmt.Errorf("open %s in JetStream: %w%s", name, err, advice(err))
	}
	return found, nil
}

// openStream makes reads go to the stream's leader. By default any replica of a bucket answers, even one that lags.
func (n *Node) openStream(ctx context.Context, name string) (jetstream.Stream, error) {
	stream, err := n.JS.Stream(ctx, name)
	if err != nil {
		return nil, err
	}
	config := stream.CachedInfo().Config
	if !config.AllowDirect && config.Discard == jetstream.DiscardNew {
		return stream, nil
	}
	config.AllowDirect, config.Discard = false, jetstream.DiscardNew
	return n.JS.UpdateStream(ctx, config)
}

// keepTrying tries until it succeeds or ctx ends, and then returns the most telling error.
func keepTrying(ctx context.Context, try func(context.Context) error) (last error) {
	for {
		one, cancel := context.WithTimeout(ctx, tryTime)
		err := try(one)
		if err == nil || last == nil || !errors.Is(one.Err(), context.DeadlineExceeded) {
			last = err
		}
		cancel()
		if err == nil || !retry.Sleep(ctx, retryAfter) {
			return last
		}
	}
}
