package home

import (
	"context"
	"errors"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/repository"
)

// Serve answers the other nodes until the node closes. Call stop before closing the database.
func Serve(ctx context.Context, node *cluster.Node, local *repository.Local) (stop func(), err error) {
	stream, err := node.Stream(ctx, writesStream)
	if err != nil {
		return nil, err
	}
	reader := &writeReader{local: local, stream: stream, log: node.Log, lastBatch: map[string]int{}}
	err = errors.Join(
		serveCalls(node, repository.Traced{Store: local}),
		cluster.Serve(node, wire.StoreWrites, reader.take),
		cluster.Serve(node, wire.StoreHealth, func(context.Context, wire.None) (wire.None, error) { return wire.None{}, local.Health() }),
		cluster.Serve(node, wire.ReplayFile, func(ctx context.Context, id string) ([]byte, error) {
			replay, err := repository.Traced{Store: local}.Replay(ctx, id)
			if err != nil {
				return nil, err
			}
			return replay.Marshal()
		}))
	if err != nil {
		return nil, err
	}
	stopReading := retry.Repeat(readEvery, reader.read)
	return func() {
		stopReading()
		reader.read(context.Background()) // what nodes that stopped first have left
	}, nil
}
