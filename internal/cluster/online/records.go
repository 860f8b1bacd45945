package online

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/replica"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/accounts"
)

// records keeps each node's record of a person the same, while the store may be behind.
type records struct {
	list     *replica.Map[accounts.Field, wire.AccountChange]
	received queue[wire.AccountChange]
	// applying is held while received changes are applied.
	applying sync.Mutex
	// troubledAt is when changes last had to wait to be stored. Only expireChanges uses it.
	troubledAt time.Time

	// mu is taken under the directory's lock, and under a record's.
	mu      sync.Mutex
	tracked map[int64]*accounts.Record
	// unstored has the latest change to each field, by person. It outlasts the node that made it.
	unstored map[int64]map[accounts.Field]wire.AccountChange
}

func openRecords(node *cluster.Node, wake chan<- struct{}) (r *records, err error) {
	r = &records{tracked: map[int64]*accounts.Record{}, unstored: map[int64]map[accounts.Field]wire.AccountChange{}}
	r.list, err = replica.Open(node.Life(), node, wire.AccountChanges, replica.Options[accounts.Field, wire.AccountChange]{
		Changed: func(from string, _ accounts.Field, change *wire.AccountChange) {
			if from != node.Self.ID && change != nil {
				r.received.add(*change)
				retry.Signal(wake)
			}
		},
	})
	return r, err
}

// Track has a new record keep count of its spending.
func (r *records) Track(record *accounts.Record) {
	record.Usage.Share()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tracked[record.ID] = record
}

// Forget drops a record's changes with it.
func (r *records) Forget(record *accounts.Record) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for field := range r.unstored[record.ID] {
		r.drop(field)
	}
	delete(r.tracked, record.ID)
}

func (r *records) allRecords() []*accounts.Record {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.tracked))
}

// Share lists a change that this node has made.
func (r *records) Share(change accounts.Change) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// It follows the last one, whatever the clock of that one's node said.
	dated := wire.AccountChange{Change: change, At: time.Now().Round(0)}
	if last := r.unstored[change.Person][change.Field].At; !dated.At.After(last) {
		dated.At = last.Add(time.Nanosecond)
	}
	r.put(dated)
	r.list.Set(change.Field, dated)
}

// Unstored returns the latest change to each field of a record that the store may lack.
func (r *records) Unstored(id int64) (changes []accounts.Change) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, dated := range r.unstored[id] {
		changes = append(changes, dated.Change)
	}
	return changes
}

func (r *records) applyChanges(directory *accounts.Directory) {
	r.applying.Lock()
	defer r.applying.Unlock()
	for _, dated := range r.received.take() {
		directory.ApplyChange(dated.Change, func() bool { return r.accept(dated) })
	}
}

// accept notes another node's change, if it is the latest to its field.
func (r *records) accept(dated wire.AccountChange) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	latest := dated.At.After(r.unstored[dated.Person][dated.Field].At)
	if latest {
		r.drop(dated.Field)
		r.put(dated)
	}
	return latest
}

// expireChanges forgets the changes that the store has had long enough to take.
func (r *records) expireChanges(storing bool) {
	if !storing {
		r.troubledAt = time.Now()
	}
	if time.Since(r.troubledAt) <= accounts.Linger {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, changes := range r.unstored {
		for field, dated := range changes {
			if time.Since(dated.At) > accounts.Linger && !dated.NeverStored() {
				r.drop(field)
			}
		}
	}
}

// put and drop need the lock.

func (r *records) put(dated wire.AccountChange) {
	if r.unstored[dated.Person] == nil {
		r.unstored[dated.Person] = map[accounts.Field]wire.AccountChange{}
	}
	r.unstored[dated.Person][dated.Field] = dated
}

func (r *records) drop(field accounts.Field) {
	r.list.Delete(field)
	delete(r.unstored[field.Person], field)
	if len(r.unstored[field.Person]) == 0 {
		delete(r.unstored, field.Person)
	}
}
