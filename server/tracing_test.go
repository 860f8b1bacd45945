package server_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.opentelemetry.io/otel/trace"
	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

// A collector takes OTLP over HTTP.
type collector struct {
	mu    sync.Mutex
	raw   []byte
	spans []span
}

type span struct {
	*tracepb.Span
	node string
}

// collect sets the variable for the servers that the test starts, so that test cannot be parallel.
func collect(t *testing.T) *collector {
	c := new(collector)
	listener := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var batch collectorpb.ExportTraceServiceRequest
		if err := proto.Unmarshal(body, &batch); err != nil || r.URL.Path != "/v1/traces" {
			t.Errorf("a post to %s: %v", r.URL.Path, err)
		}
		c.add(body, &batch)
	}))
	t.Cleanup(listener.Close)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", listener.URL)
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
	return c
}

func (c *collector) add(body []byte, batch *collectorpb.ExportTraceServiceRequest) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.raw = append(c.raw, body...)
	for _, resource := range batch.ResourceSpans {
		node := ""
		for _, attribute := range resource.Resource.Attributes {
			if attribute.Key == "service.instance.id" {
				node = attribute.Value.GetStringValue()
			}
		}
		for _, scope := range resource.ScopeSpans {
			for _, each := range scope.Spans {
				c.spans = append(c.spans, span{each, node})
			}
		}
	}
}

// paths returns each span with its ancestors, such as "edge:Join > edge:EnterRoom". An orphan's starts with "?".
func (c *collector) paths() (paths []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var pathOf func(span) string
	pathOf = func(s span) string {
		own := strings.TrimPrefix(s.node+":"+s.Name, ":")
		if len(s.ParentSpanId) == 0 {
			return own
		}
		i := slices.IndexFunc(c.spans, func(p span) bool { return bytes.Equal(p.SpanId, s.ParentSpanId) && bytes.Equal(p.TraceId, s.TraceId) })
		if i < 0 {
			return "? > " + own
		}
		return pathOf(c.spans[i]) + " > " + own
	}
	for _, s := range c.spans {
		paths = append(paths, pathOf(s))
	}
	return paths
}

func (c *collector) await(t *testing.T, paths ...string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Logf("the spans are:\n%s", strings.Join(c.paths(), "\n"))
		}
	}()
	for _, path := range paths {
		host.Eventually(t, path, func() bool { return slices.Contains(c.paths(), path) })
	}
}

func (c *collector) roots() (names []string) {
	for _, path := range c.paths() {
		if !strings.Contains(path, " > ") {
			names = append(names, path)
		}
	}
	slices.Sort(names)
	return names
}

func (c *collector) mustLack(t *testing.T, secrets ...string) {
	t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, secret := range secrets {
		if bytes.Contains(c.raw, []byte(secret)) {
			t.Errorf("a span has %q", secret)
		}
	}
}

func TestOneTraceFollowsAJoinAcrossAnEdgeAHostAndTheHome(t *testing.T) {
	spans, b := collect(t), broker.Start(t)
	home := startNode(t, b, "home", "--home", "--role", "edge")
	rooms := startNode(t, b, "host", "--role", "rooms")
	edge := startNode(t, b, "edge", "--role", "edge", "--data", home.CopyHostKeys())
	awaitAnswer(t, edge.URL("/healthz"), http.StatusOK, `"nodes":3`)

	c, err := client.Dial(t.Context(), edge.WebSocket(), client.Options{})
	site.Must(t, err)
	defer c.Close()
	joined, err := c.Join(t.Context(), &protocol.Join{Game: "snakes", Name: "lovelace", Room: "hideout"})
	site.Must(t, err)
	for range 10 {
		site.Must(t, c.SendInput(&protocol.Input{MoveX: 1}))
		_, err = client.Await[*protocol.State](t.Context(), c)
		site.Must(t, err)
	}
	_, err = c.Ask(t.Context(), protocol.ActionSay, &protocol.Say{Text: "meet me at noon"}, nil)
	site.Must(t, err)
	_, err = c.Ask(t.Context(), protocol.ActionSay, &protocol.Say{Text: "/stats babbage"}, nil)
	mustSay(t, err, "babbage")
	spans.await(t,
		"edge:Join > edge:call store-Register > home:answer store-Register > home:store Register",
		"edge:Join > edge:EnterRoom > edge:call room-join > host:answer room-join",
		"edge:Say > edge:call room-say > host:answer room-say",
		"edge:Say > edge:stats")

	// Stopping sends the rest.
	site.Must(t, c.Close())
	for _, node := range []*host.Host{edge, rooms, home} {
		node.Stop()
	}
	site.Want(t, "the traces", fmt.Sprint(spans.roots()), "[edge:GET /ws edge:Join edge:Say edge:Say]")
	spans.mustLack(t, joined.Token, "lovelace", "babbage", "hideout", "at noon", "127.0.0.1")
}

func TestEveryWayInIsTracedAndAHandlerAddsItsOwnSpan(t *testing.T) {
	spans, s := collect(t), server.New(snakes.Game())
	s.Handle(order, func(call *server.Call, m proto.Message) error {
		_, own := trace.SpanFromContext(call.Context()).TracerProvider().Tracer("test").Start(call.Context(), "weigh")
		own.End()
		return fmt.Errorf("no %s", m.(*protocol.Setting).Name)
	})
	h := host.StartServer(t, s)
	give(t, join(t, h, &protocol.Join{Name: "lovelace"}, order), "password")
	spans.await(t, "Join > store Register", order.Name+" > weigh")

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, h.URL("/api/players/lovelace?room=hideout"), nil)
	site.Must(t, err)
	request.Header.Set("Traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")
	response, err := http.DefaultClient.Do(request)
	site.Must(t, err)
	site.Must(t, response.Body.Close())
	spans.await(t, "GET /api/players/{name} > store Profile")

	ssh := terminal.SSH{Addr: h.SSH, Key: terminal.NewKey(t)}
	ssh.Run(t, "stats", "lovelace")
	ssh.Run(t, "babbage")
	spans.await(t, "ssh > store Find", "ssh > stats > store Profile")
	h.Stop()
	spans.mustLack(t, "lovelace", "babbage", "hideout", "password", "127.0.0.1", "SHA256:")
}

func TestTracingIsOffUnlessAskedFor(t *testing.T) {
	for variable, value := range map[string]string{"OTEL_SDK_DISABLED": "TRUE", "OTEL_TRACES_EXPORTER": "none", "OTEL_EXPORTER_OTLP_ENDPOINT": ""} {
		t.Run(variable, func(t *testing.T) {
			spans := collect(t)
			t.Setenv(variable, value)
			h := host.Start(t)
			fetch(t, h.URL("/api/rooms"))
			h.Stop()
			if paths := spans.paths(); len(paths) > 0 || strings.Contains(h.Output(), "tracing") {
				t.Errorf("got the spans %q, and the log:\n%s", paths, h.Output())
			}
		})
	}
}

func TestABadTracingVariableStopsTheStart(t *testing.T) {
	for variable, value := range map[string]string{
		"OTEL_EXPORTER_OTLP_ENDPOINT":        "ada:hunter2@localhost:4318",
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "localhost:4318",
		"OTEL_EXPORTER_OTLP_PROTOCOL":        "grpc",
		"OTEL_TRACES_EXPORTER":               "zipkin",
		"OTEL_RESOURCE_ATTRIBUTES":           "region",
	} {
		t.Run(variable, func(t *testing.T) {
			collect(t)
			t.Setenv(variable, value)
			mustSay(t, tryToStart(t, []sim.Game{snakes.Game()}), variable)
		})
	}
}
