package room

import (
	"context"
	"sync"
)

// A queue hands values to one goroutine, in order, and never makes the sender wait.
type queue[T any] struct {
	wake chan struct{}

	mu     sync.Mutex
	values []T
}

func newQueue[T any]() *queue[T] { return &queue[T]{wake: make(chan struct{}, 1)} }

func (q *queue[T]) add(values ...T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.values = append(q.values, values...)
	signal(q.wake)
}

// await reports whether there may be values to take, before ctx ended.
func (q *queue[T]) await(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-q.wake:
		return true
	}
}

func (q *queue[T]) take() []T {
	q.mu.Lock()
	defer q.mu.Unlock()
	values := q.values
	q.values = nil
	return values
}
