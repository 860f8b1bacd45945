package repository

import (
	"context"
	"errors"

	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/tracing"
	"github.com/hovershell/hovershell/store"
)

// Traced is a [Store] that adds a span for each call that a traced request makes.
type Traced struct{ Store }

// Replay is that of the [Store].
func (t Traced) Replay(ctx context.Context, id string) (*recording.Recording, error) {
	ctx, span := tracing.Child(ctx, "store Replay")
	replay, err := t.Store.Replay(ctx, id)
	end(span, err)
	return replay, err
}

// end does not count a row that is not there, or a name that cannot be had, as the store's failure.
func end(span tracing.Span, err error) {
	for _, answer := range []error{store.ErrNotFound, store.ErrNameTaken, store.ErrBadName, store.ErrLastDevice} {
		if errors.Is(err, answer) {
			err = nil
		}
	}
	span.End(err)
}
