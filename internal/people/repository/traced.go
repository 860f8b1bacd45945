package repository

import (
	"context"
	"log/slog"

	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/refusal"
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

// end takes the store's own word for what is a refusal. The caller logs any other error.
func end(span tracing.Span, err error) {
	if refusal.Code(err) == "" {
		err = store.Refusal(unlogged, err)
	}
	span.End(err)
}

var unlogged = slog.New(slog.DiscardHandler)
