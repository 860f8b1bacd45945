package server

import (
	"context"
	"time"

	"go.opentelemetry.io/otel"
	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/tracing"
	"github.com/hovershell/hovershell/server/internal/otlp"
)

// lastSpansTime is how long a collector may hold up the exit.
const lastSpansTime = 2 * time.Second

// openTracing returns what sends the last spans.
func (in *instance) openTracing(ctx context.Context) (stop func(), err error) {
	provider, err := otlp.NewProvider(ctx, currentVersion(), in.flags.Node)
	if provider == nil {
		return func() {}, err
	}
	in.tracer = tracing.New(provider)
	if in.ownsProcess {
		otel.SetTracerProvider(provider)
		warnings := &rate.Sometimes{Interval: time.Minute}
		otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
			warnings.Do(func() { in.log.Warn("spans were not sent", "error", err) })
		}))
	}
	in.log.Info("tracing is on")
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastSpansTime)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			in.log.Warn("the last spans were not sent", "error", err)
		}
	}, nil
}
