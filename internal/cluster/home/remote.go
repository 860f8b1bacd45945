package home

import (
	"bytes"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const (
	callTime = 5 * time.Second
	// fileTime is for an answer that may have megabytes.
	fileTime    = 30 * time.Second
	healthEvery = time.Second
)

// errAway is both [store.ErrUnavailable] and [cluster.ErrAway].
var errAway error = awayError{}

type awayError struct{}

func (awayError) Error() string {
	return "Part of the server is out of reach, so sign-in, stats and replays must wait."
}

func (awayError) Unwrap() []error { return []error{store.ErrUnavailable, cluster.ErrAway} }

// A Remote is the [repository.Store] of a node that is not the home.
type Remote struct {
	*writeSender
	health atomic.Pointer[error]
	stops  []func()
}

// NewRemote needs NATS, but not the home. Its queued writes wait in a file while NATS is away. Close it before the node.
func NewRemote(ctx context.Context, node *cluster.Node, waiting disk.Claim) (*Remote, error) {
	if _, err := node.Stream(ctx, writesStream); err != nil {
		return nil, err
	}
	r := &Remote{writeSender: newWriteSender(node, waiting)}
	r.health.Store(new(error))
	r.stops = []func(){retry.Repeat(sendEvery, r.send), retry.Repeat(healthEvery, r.checkHealth)}
	return r, nil
}

// Close hands the last queued writes to NATS or to the file. The error says how many were lost, if any were.
func (r *Remote) Close() error {
	for _, stop := range r.stops {
		stop()
	}
	return r.sendLast()
}

// Health is that of the home's database, as of a second ago.
func (r *Remote) Health() error {
	switch {
	case !r.node.Connected():
		return errors.New("NATS is out of reach")
	case !r.node.HomeInReach():
		return errors.New("the home node is out of reach")
	}
	return *r.health.Load()
}

func (r *Remote) checkHealth(ctx context.Context) {
	if _, err := cluster.Call(ctx, r.node, cluster.Home, wire.StoreHealth, wire.None{}); !errors.Is(err, cluster.ErrAway) {
		r.health.Store(&err)
	}
}

// Replay fetches the whole file.
func (r *Remote) Replay(ctx context.Context, id string) (*recording.Recording, error) {
	file, err := call(ctx, r.node, fileTime, wire.ReplayFile, id)
	if refusal.Code(err) != "" {
		return nil, err
	} else if err != nil {
		return nil, store.Refusal(r.log, err)
	}
	replay, err := recording.Read(bytes.NewReader(file))
	if err != nil {
		return nil, refusal.New("damaged", "It cannot be played: %v.", err)
	}
	return replay, nil
}

func call[Q, A any](ctx context.Context, node *cluster.Node, wait time.Duration, endpoint cluster.Endpoint[Q, A], q Q) (A, error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	answer, err := cluster.Call(ctx, node, cluster.Home, endpoint, q)
	if errors.Is(err, cluster.ErrAway) {
		err = errAway
	}
	return answer, err
}
