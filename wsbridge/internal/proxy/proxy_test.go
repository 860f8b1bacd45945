package proxy_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/wsbridge/internal/proxy"
)

var public = &url.URL{Scheme: "https", Host: "Example.com:443", Path: "/play/"}

func TestForwardedAddressIsBelievedOnlyFromTrustedProxies(t *testing.T) {
	trusted := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		remote    string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:9", []string{"198.51.100.1"}, "192.0.2.1"},
		{"10.0.0.1:9", nil, "10.0.0.1"},
		{"10.0.0.1:9", []string{"unknown"}, "10.0.0.1"},
		{"[::ffff:10.0.0.1]:9", []string{"198.51.100.1:5000"}, "198.51.100.1"},
		{"10.0.0.1:9", []string{"203.0.113.9, 2001:db8::1, 10.0.0.2"}, "2001:db8::1"},
		{"10.0.0.1:9", []string{"203.0.113.9", "198.51.100.1"}, "198.51.100.1"},
	} {
		r := &http.Request{RemoteAddr: c.remote, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if got := proxy.ClientAddress(r, trusted).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestOrigins(t *testing.T) {
	origins, err := proxy.NewOrigins(public, []string{"https://friend.example/"})
	if err != nil {
		t.Fatal(err)
	}
	everyone, _ := proxy.NewOrigins(nil, []string{"*"})
	for origin, want := range map[string]bool{
		"": true, "http://inner:8080": true, "https://example.com": true, "https://friend.example": true,
		"http://example.com": false, "http://inner:8081": false, "https://example.com.other.example": false, "null": false,
	} {
		r := &http.Request{Host: "inner:8080", Header: http.Header{"Origin": {origin}}}
		if origins.Allow(r) != want || !everyone.Allow(r) {
			t.Errorf("%q: want %v, and true under *", origin, want)
		}
	}
	if _, err := proxy.NewOrigins(nil, []string{"friend.example"}); err == nil || !strings.Contains(err.Error(), "friend.example") {
		t.Errorf("an origin with no scheme: %v", err)
	}
}

func TestSubPathMayBeStrippedOrNot(t *testing.T) {
	handler := proxy.UnderPath(public, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.URL.Path)
	}))
	get := func(target string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		return response
	}
	for target, want := range map[string]string{"/play/": "/", "/play/ws": "/ws", "/ws": "/ws", "/players.js": "/players.js"} {
		if got := get(target).Body.String(); got != want {
			t.Errorf("%s became %s", target, got)
		}
	}
	if got := get("/play?room=duel").Header().Get("Location"); got != "/play/?room=duel" {
		t.Errorf("redirected to %q", got)
	}
}

func FuzzClientCannotChooseItsAddress(f *testing.F) {
	f.Add("10.0.0.2, [::1]:80,,")
	trusted := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	f.Fuzz(func(t *testing.T, claimed string) {
		r := &http.Request{RemoteAddr: "10.0.0.1:9", Header: http.Header{"X-Forwarded-For": {claimed + ", 192.0.2.1"}}}
		if got := proxy.ClientAddress(r, trusted).String(); got != "192.0.2.1" {
			t.Errorf("got %s", got)
		}
	})
}
