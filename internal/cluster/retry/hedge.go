package retry

import (
	"context"
	"time"
)

const hedgeAfter = 300 * time.Millisecond

// Hedge returns the first answer to a request, and sends it again whenever there has been none for a moment.
// It is for making a consumer: NATS may place one on a server that has just died, and then never answers.
// Earlier attempts go on, so a slow link is no obstacle. The context of the one that answered lasts as long as ctx.
func Hedge[T any](ctx context.Context, request func(context.Context) (T, error)) (T, error) {
	type answer struct {
		attempt int
		value   T
		err     error
	}
	answers := make(chan answer)
	var cancels []context.CancelFunc
	for {
		attempt := len(cancels)
		own, cancel := context.WithCancel(ctx)
		cancels = append(cancels, cancel)
		go func() {
			value, err := request(own)
			select {
			case answers <- answer{attempt, value, err}:
			case <-own.Done():
			}
		}()
		select {
		case first := <-answers:
			for other, cancel := range cancels {
				if other != first.attempt {
					cancel()
				}
			}
			return first.value, first.err
		case <-ctx.Done():
			return *new(T), ctx.Err()
		case <-time.After(hedgeAfter):
		}
	}
}
