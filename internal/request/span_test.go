package request

import (
	"context"
	"testing"

	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/tracing"
)

func TestEveryRowNamesItsSpan(t *testing.T) {
	for _, row := range table {
		if row.spanName() == "" && !row.Untraced {
			t.Errorf("the row for %q needs a Span", row.Also)
		}
	}
}

// step is a request that does nothing but ask the store.
var step = define(Row{Span: "Step"}, does(func(c *Call, _ None) error {
	_, span := tracing.Child(c.ctx, "store")
	span.End(nil)
	return nil
}))

func callWith(tracer tracing.Tracer) *Call {
	return &Call{ctx: context.Background(), arcade: &arcade.Arcade{Config: arcade.Config{Tracer: tracer}}}
}

func TestTracingThatIsOffAllocatesNothing(t *testing.T) {
	c := callWith(tracing.Tracer{})
	if n := testing.AllocsPerRun(100, func() { _ = step.do(c, None{}) }); n > 0 {
		t.Errorf("a request allocates %v times", n)
	}
}

// The baseline passes by the request's span.
func BenchmarkTracing(b *testing.B) {
	off, on := callWith(tracing.Tracer{}), callWith(tracing.New(sdk.NewTracerProvider(sdk.WithBatcher(tracetest.NewNoopExporter()))))
	var baseline float64
	run := func(name string, ask func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ask()
			}
			each := float64(b.Elapsed()) / float64(b.N)
			if baseline == 0 {
				baseline = each
			}
			b.ReportMetric(each/baseline, "x-baseline")
		})
	}
	run("baseline", func() { _, _ = step.payAndHandle(off, None{}) })
	run("off", func() { _ = step.do(off, None{}) })
	run("on", func() { _ = step.do(on, None{}) })
}
