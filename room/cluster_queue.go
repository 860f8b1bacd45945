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

// run calls do for each value, until ctx ends.
func (q *queue[T]) run(ctx context.Context, do func(T)) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-q.wake:
		}
		q.mu.Lock()
		values := q.values
		q.values = nil
		q.mu.Unlock()
		for _, value := range values {
			do(value)
		}
	}
}
