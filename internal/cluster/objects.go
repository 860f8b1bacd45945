package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

type objectStore struct {
	jetstream.ObjectStore
	stream jetstream.Stream
}

// GetBytes asks the leader for each chunk. The library's own reads through a consumer on
// any replica, which may be dead, or may lag and so end the object early.
func (s objectStore) GetBytes(ctx context.Context, name string, _ ...jetstream.GetObjectOpt) ([]byte, error) {
	info, err := s.GetInfo(ctx, name)
	if err != nil {
		return nil, err
	}
	ofObject := jetstream.WithGetMsgSubject(fmt.Sprintf("$O.%s.C.%s", info.Bucket, info.NUID))
	var data []byte
	var last uint64
	for range info.Chunks {
		chunk, err := s.stream.GetMsg(ctx, last+1, ofObject)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil, jetstream.ErrObjectNotFound
		} else if err != nil {
			return nil, err
		}
		data, last = append(data, chunk.Data...), chunk.Sequence
	}
	digest := sha256.New()
	digest.Write(data)
	if jetstream.GetObjectDigestValue(digest) != info.Digest {
		return nil, jetstream.ErrDigestMismatch
	}
	return data, nil
}
