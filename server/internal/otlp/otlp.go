// Package otlp sends spans to a collector, as OpenTelemetry's variables ask. It knows nothing of what they are about.
package otlp

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"
)

// NewProvider returns nil unless the environment turns tracing on. The node's name is empty on a single server.
func NewProvider(ctx context.Context, version, node string) (*trace.TracerProvider, error) {
	if on, err := wanted(); !on || err != nil {
		return nil, err
	}
	own := []attribute.KeyValue{attribute.String("service.name", "hovershell"), attribute.String("service.version", version)}
	if node != "" {
		own = append(own, attribute.String("service.instance.id", node))
	}
	service, err := resource.New(ctx, resource.WithAttributes(own...), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, fmt.Errorf("set up tracing: %w", err)
	}
	return trace.NewTracerProvider(trace.WithResource(service), trace.WithBatcher(exporter)), nil
}

// wanted reads the variables that Go's SDK leaves to the program. It refuses those that the SDK
// would pass over, sending the spans to some other place than was meant.
func wanted() (bool, error) {
	exporter := strings.ToLower(os.Getenv("OTEL_TRACES_EXPORTER"))
	variable, endpoint := setting("ENDPOINT")
	switch {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), exporter == "none", exporter == "" && endpoint == "":
		return false, nil
	case cmp.Or(exporter, "otlp") != "otlp":
		return false, fmt.Errorf("OTEL_TRACES_EXPORTER is %q, and must be otlp or none", exporter)
	}
	if address, err := url.Parse(endpoint); endpoint != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
		return false, fmt.Errorf("%s must be an address such as http://localhost:4318", variable)
	}
	if variable, protocol := setting("PROTOCOL"); protocol != "" && protocol != "http/protobuf" && protocol != "http/json" {
		return false, fmt.Errorf("%s is %q, but spans are sent over HTTP: use http/protobuf, and the collector's port 4318", variable, protocol)
	}
	return true, nil
}

// setting returns one of the exporter's. That for traces comes before the general one.
func setting(name string) (variable, value string) {
	for _, variable = range []string{"OTEL_EXPORTER_OTLP_TRACES_" + name, "OTEL_EXPORTER_OTLP_" + name} {
		if value = strings.TrimSpace(os.Getenv(variable)); value != "" {
			break
		}
	}
	return variable, value
}
