package tracing

import (
	"cmp"
	"net/http"

	"github.com/felixge/httpsnoop"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
)

// Routes makes a span of each request, named by the pattern that it matches. The path is left
// out, since it may name a private room. A visitor's own traceparent is ignored, or anyone
// could choose to be sampled. OpenTelemetry's own middleware does neither, and records addresses.
func (t Tracer) Routes(routes *http.ServeMux) http.Handler {
	if !t.On() {
		return routes
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" { // a load balancer asks every few seconds
			routes.ServeHTTP(w, r)
			return
		}
		ctx, span := t.Start(r.Context(), "HTTP")
		defer span.End(nil)
		r = r.WithContext(ctx)
		status := httpsnoop.CaptureMetrics(routes, w, r).Code
		span.span.SetName(cmp.Or(r.Pattern, "HTTP"))
		span.span.SetAttributes(attribute.Int("http.response.status_code", status))
		if status >= http.StatusInternalServerError {
			span.span.SetStatus(codes.Error, "")
		}
	})
}
