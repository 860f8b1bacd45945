package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// startTime leaves a new cluster of NATS servers time to elect its leaders.
	startTime = 30 * time.Second
	// tryTime bounds a request to JetStream, which gives no answer during an election.
	tryTime    = 2 * time.Second
	retryAfter = 100 * time.Millisecond
)

// Stream opens a stream, and makes it with [Node.Replicas] if it is missing.
// Any number of nodes may do so at once.
func (n *Node) Stream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	config.Replicas = n.Replicas
	return ensure(ctx, n, config.Name, config, n.JS.Stream, n.JS.CreateStream)
}

// Bucket is [Node.Stream] for a key-value bucket.
func (n *Node) Bucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	config.Replicas = n.Replicas
	return ensure(ctx, n, config.Bucket, config, n.openBucket, func(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
		if _, err := n.JS.CreateKeyValue(ctx, config); err != nil {
			return nil, err
		}
		return n.openBucket(ctx, config.Bucket)
	})
}

// openBucket makes reads go to the bucket's leader. By default any replica answers, even one that lags.
func (n *Node) openBucket(ctx context.Context, name string) (jetstream.KeyValue, error) {
	stream, err := n.JS.Stream(ctx, "KV_"+name)
	if err != nil {
		return nil, err
	}
	if config := stream.CachedInfo().Config; config.AllowDirect {
		config.AllowDirect = false
		if _, err := n.JS.UpdateStream(ctx, config); err != nil {
			return nil, err
		}
	}
	return n.JS.KeyValue(ctx, name)
}

// Objects is [Node.Stream] for an object store.
func (n *Node) Objects(ctx context.Context, config jetstream.ObjectStoreConfig) (jetstream.ObjectStore, error) {
	config.Replicas = n.Replicas
	return ensure(ctx, n, config.Bucket, config, n.JS.ObjectStore, n.JS.CreateObjectStore)
}

// ensure looks before it makes, since making needs more of NATS's servers to be up.
func ensure[C, T any](ctx context.Context, n *Node, name string, config C,
	open func(context.Context, string) (T, error), create func(context.Context, C) (T, error),
) (found T, err error) {
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	err = retry(ctx, func(ctx context.Context) (err error) {
		found, err = open(ctx, name)
		if errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrBucketNotFound) {
			found, err = create(ctx, config)
		}
		return err
	})
	if err != nil {
		return found, fmt.Errorf("open %s in JetStream, with %d replicas: %w", name, n.Replicas, err)
	}
	return found, nil
}

// retry tries until it succeeds or ctx ends, and then returns the most telling error.
func retry(ctx context.Context, try func(context.Context) error) (last error) {
	for {
		one, cancel := context.WithTimeout(ctx, tryTime)
		err := try(one)
		if err == nil || last == nil || one.Err() == nil {
			last = err
		}
		cancel()
		if err == nil || !pause(ctx, retryAfter) {
			return last
		}
	}
}

// pause reports whether the time passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
