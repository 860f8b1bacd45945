// Package tracing makes the OpenTelemetry spans that follow a request. It knows nothing of
// where they are sent. Only a request starts a trace, so ticks, inputs and heartbeats make none.
//
// A span holds only what the code names: never an argument or an error's text, which may be
// a player's words, a token or an address.
package tracing

import (
	"cmp"
	"context"
	"net/http"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

const scope = "github.com/hovershell/hovershell"

// A Tracer starts traces. Its zero value is off, and then costs a comparison.
type Tracer struct{ tracer trace.Tracer }

// New returns a tracer whose spans go to the provider.
func New(provider trace.TracerProvider) Tracer { return Tracer{provider.Tracer(scope)} }

// On reports whether the tracer makes spans.
func (t Tracer) On() bool { return t.tracer != nil }

// Start begins a request's span. It starts a trace, unless ctx is part of one.
func (t Tracer) Start(ctx context.Context, name string) (context.Context, Span) {
	if !t.On() {
		return ctx, Span{}
	}
	if trace.SpanContextFromContext(ctx).IsValid() {
		return start(ctx, t.tracer, name, trace.SpanKindInternal)
	}
	return start(ctx, t.tracer, name, trace.SpanKindServer)
}

// Answer begins the span of a call from another node, if [Call] has put a trace in its header.
func (t Tracer) Answer(ctx context.Context, name string, header http.Header) (context.Context, Span) {
	if !t.On() {
		return ctx, Span{}
	}
	ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(header))
	if !trace.SpanContextFromContext(ctx).IsValid() {
		return ctx, Span{}
	}
	return start(ctx, t.tracer, name, trace.SpanKindServer)
}

// Call begins the span of a call to another node, and puts it in the call's header, if ctx is part of a trace.
func Call(ctx context.Context, name string, header http.Header) (context.Context, Span) {
	ctx, span := child(ctx, name, trace.SpanKindClient)
	if span.span != nil {
		propagation.TraceContext{}.Inject(ctx, propagation.HeaderCarrier(header))
	}
	return ctx, span
}

// Child begins the span of one step of a request, if ctx is part of a trace.
func Child(ctx context.Context, name string) (context.Context, Span) {
	return child(ctx, name, trace.SpanKindInternal)
}

func child(ctx context.Context, name string, kind trace.SpanKind) (context.Context, Span) {
	parent := trace.SpanFromContext(ctx)
	if !parent.IsRecording() {
		return ctx, Span{}
	}
	return start(ctx, parent.TracerProvider().Tracer(scope), name, kind)
}

func start(ctx context.Context, tracer trace.Tracer, name string, kind trace.SpanKind) (context.Context, Span) {
	ctx, span := tracer.Start(ctx, name, trace.WithSpanKind(kind))
	return ctx, Span{span}
}

// Carry returns ctx with the span of another context, for work that must not end when that one does.
func Carry(ctx, from context.Context) context.Context {
	if span := trace.SpanFromContext(from); span.IsRecording() {
		return trace.ContextWithSpan(ctx, span)
	}
	return ctx
}

// A Span is a timed step. Its zero value does nothing.
type Span struct{ span trace.Span }

// Set adds an attribute. The value must come from the code or the host, and never from a visitor.
func (s Span) Set(key, value string) {
	if s.span != nil {
		s.span.SetAttributes(attribute.String(key, value))
	}
}

// End notes a refusal's code. The span has failed only if the fault is the server's.
func (s Span) End(err error) {
	if s.span == nil {
		return
	}
	switch code := refusal.Code(err); {
	case err == nil:
	case code == "" || code == "unavailable":
		s.Set("error.type", cmp.Or(code, "_OTHER"))
		s.span.SetStatus(codes.Error, "")
	default:
		s.Set("hovershell.refusal", code)
	}
	s.span.End()
}
