package home

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/store"
)

const (
	databaseBucket = "hovershell-home"
	databaseKey    = "database"
	claimTime      = 30 * time.Second
	// raiseEvery is how much older than the database a copy may be, and pass for it after a crash.
	raiseEvery = 5 * time.Second
)

// A record is what NATS keeps of the cluster's database. Every later release reads it.
type record struct {
	store.Identity
	// Home is the ID of the node that last started on it.
	Home string `json:"home"`
}

// A claim keeps the record up with the database. The database is written first, so it is never behind.
type claim struct {
	node   *cluster.Node
	db     *store.Store
	bucket jetstream.KeyValue
	// identity is the database's as of rowsChanged, and recorded is the last that NATS took.
	identity, recorded store.Identity
	rowsChanged        int64
}

// Claim makes db the cluster's database, before the home reads or answers anything. It refuses
// another than the cluster's, or an older copy, unless replace is the value that the refusal gives.
// Call stop after the last write, and before closing the node.
func Claim(ctx context.Context, node *cluster.Node, db *store.Store, replace string) (stop func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, claimTime)
	defer cancel()
	c := &claim{node: node, db: db}
	if c.identity, err = db.Identity(ctx); err != nil {
		return nil, err
	}
	known, err := c.open(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.admit(ctx, known.Identity, replace); err != nil {
		return nil, err
	}
	err = retry.Do(ctx, func(ctx context.Context) error {
		_, err := c.bucket.Put(ctx, databaseKey, c.value())
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("tell NATS which database is the cluster's: %w", err)
	}
	c.recorded = c.identity
	stopRaising := retry.Repeat(raiseEvery, c.raise)
	return func() {
		stopRaising()
		c.raise(context.Background())
	}, nil
}

func (c *claim) open(ctx context.Context) (known record, err error) {
	if c.bucket, err = c.node.Bucket(ctx, jetstream.KeyValueConfig{Bucket: databaseBucket}); err != nil {
		return record{}, err
	}
	err = retry.Do(ctx, func(ctx context.Context) (err error) {
		known, _, err = c.read(ctx)
		return err
	})
	if err != nil {
		return record{}, fmt.Errorf("ask NATS which database is the cluster's: %w", err)
	}
	return known, nil
}

// Database returns a function that gives the cluster's database as NATS first had it. That is
// zero until a home has claimed one. Call stop before closing the node.
func Database(ctx context.Context, node *cluster.Node) (known func() store.Identity, stop func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, claimTime)
	defer cancel()
	c := &claim{node: node}
	first, err := c.open(ctx)
	if err != nil || first.ID != "" {
		return func() store.Identity { return first.Identity }, func() {}, err
	}
	var latest atomic.Pointer[record]
	latest.Store(&first)
	stop = retry.Repeat(time.Second, func(ctx context.Context) {
		if latest.Load().ID != "" || !node.Connected() {
			return
		}
		if found, _, err := c.read(ctx); err == nil {
			latest.Store(&found)
		}
	})
	return func() store.Identity { return latest.Load().Identity }, stop, nil
}

// read returns the zero record if there is none.
func (c *claim) read(ctx context.Context) (known record, revision uint64, err error) {
	entry, err := c.bucket.Get(ctx, databaseKey)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return record{}, 0, nil
	} else if err != nil {
		return record{}, 0, err
	}
	err = json.Unmarshal(entry.Value(), &known)
	return known, entry.Revision(), err
}

func (c *claim) value() []byte {
	data, _ := json.Marshal(record{c.identity, c.node.Self.ID}) // plain fields
	return data
}

// raise makes the copies so far older than the database, if it has changed. What fails is tried again the next time.
func (c *claim) raise(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, streamTime)
	defer cancel()
	if rows, err := c.db.RowsChanged(); err == nil && rows != c.rowsChanged {
		if raised, err := c.db.RaiseVersion(ctx, 0); err == nil {
			c.identity, c.rowsChanged = raised, rows+1 // the version's own row
		}
	}
	if c.identity == c.recorded || !c.node.Connected() {
		return
	}
	// A home that was frozen must not overwrite the record of the one that took its place.
	known, revision, err := c.read(ctx)
	if err != nil || known.Home != c.node.Self.ID {
		return
	}
	if _, err := c.bucket.Update(ctx, databaseKey, c.value(), revision); err == nil {
		c.recorded = c.identity
	}
}
