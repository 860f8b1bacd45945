// Package kept shares the named rooms of a cluster through a key-value bucket,
// so that they open with their owners and locks while the home node is away.
package kept

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/personal"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const (
	bucket      = "hovershell-kept"
	attemptTime = time.Second
)

// Rooms is one node's view of the bucket.
type Rooms struct {
	node   *cluster.Node
	values jetstream.KeyValue
	keys   *personal.Keyring
	wake   chan struct{}

	// writing keeps the changes to one name in order.
	writing sync.Mutex
	mu      sync.Mutex
	pending map[string]*spec.Kept // nil for one to forget
}

// Open makes the bucket, if this is the first node.
func Open(ctx context.Context, node *cluster.Node, keys *personal.Keyring) (*Rooms, error) {
	values, err := node.Bucket(ctx, jetstream.KeyValueConfig{Bucket: bucket})
	if err != nil {
		return nil, err
	}
	return &Rooms{node: node, values: values, keys: keys, wake: make(chan struct{}, 1), pending: map[string]*spec.Kept{}}, nil
}

// Set queues a change, and never blocks. With nil it forgets the room.
func (r *Rooms) Set(name string, k *spec.Kept) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending[name] = k
	retry.Signal(r.wake)
}

// Run writes changes until ctx ends.
func (r *Rooms) Run(ctx context.Context) {
	var again <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.wake:
		case <-again:
		}
		if r.Flush(ctx) != nil {
			again = time.After(attemptTime)
		}
	}
}

// Flush writes the changes that are queued.
func (r *Rooms) Flush(ctx context.Context) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	r.mu.Lock()
	changes := maps.Clone(r.pending)
	r.mu.Unlock()
	for name, k := range changes {
		if err := r.write(ctx, name, k); err != nil {
			return err
		}
		r.mu.Lock()
		if r.pending[name] == k {
			delete(r.pending, name)
		}
		r.mu.Unlock()
	}
	return nil
}

func (r *Rooms) write(ctx context.Context, name string, k *spec.Kept) error {
	ctx, cancel := context.WithTimeout(ctx, attemptTime)
	defer cancel()
	if k == nil {
		return r.values.Delete(ctx, name)
	}
	names := spec.Names{}
	anonymous := k.WithNames(names.Hide)
	data, err := json.Marshal(value{*anonymous, r.keys.Seal(names)})
	if err == nil {
		_, err = r.values.Put(ctx, name, data)
	}
	return err
}

// Get returns a room as it was last written, or nil.
func (r *Rooms) Get(ctx context.Context, name string) (*spec.Kept, error) {
	entry, err := r.values.Get(ctx, name)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	k, err := r.decode(entry.Value())
	r.keys.FillNames(ctx, func(name spec.Namer) { k = k.WithNames(name) })
	return k, err
}

// A value has placeholders for its accounts' names, which are sealed beside it.
type value struct {
	spec.Kept
	Sealed []byte `json:"sealed,omitempty"`
}

func (r *Rooms) decode(data []byte) (*spec.Kept, error) {
	var v value
	if err := json.Unmarshal(data, &v); err != nil {
		return nil, err
	}
	var names spec.Names
	r.keys.Open(v.Sealed, &names)
	v.TagAddresses()
	return v.WithNames(names.Show), nil
}

// A Change is a room as it was written at some time, or nil if it was forgotten.
type Change struct {
	Name string
	Room *spec.Kept
	Time time.Time
}

// Watch returns the last change to each room. The channel has later ones, until ctx ends.
func (r *Rooms) Watch(ctx context.Context) (sofar []Change, later <-chan Change, err error) {
	watcher, err := retry.Hedge(ctx, func(ctx context.Context) (jetstream.KeyWatcher, error) { return r.values.WatchAll(ctx) })
	if err != nil {
		return nil, nil, err
	}
	for entry := range watcher.Updates() {
		if entry == nil {
			break
		}
		if change, ok := r.read(entry); ok {
			sofar = append(sofar, change)
		}
	}
	changes := make(chan Change)
	go func() {
		defer close(changes)
		for entry := range watcher.Updates() {
			if change, ok := r.read(entry); ok {
				changes <- change
			}
		}
	}()
	return sofar, changes, ctx.Err()
}

func (r *Rooms) read(entry jetstream.KeyValueEntry) (Change, bool) {
	change := Change{Name: entry.Key(), Time: entry.Created()}
	if entry.Operation() != jetstream.KeyValuePut {
		return change, true
	}
	var err error
	if change.Room, err = r.decode(entry.Value()); err != nil {
		r.node.Log.Error("a named room cannot be read", "room", change.Name, "error", err)
	}
	return change, err == nil
}

// Tidy removes the marks that forgotten rooms have left. Only the home node may
// call it, once it has seen them.
func (r *Rooms) Tidy(ctx context.Context) error { return r.values.PurgeDeletes(ctx) }
