package engines

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
)

// An engine starts a browser at an address.
type engine func(testing.TB, string) *browser.Tab

func inEachEngine(t *testing.T, journey func(*testing.T, engine)) {
	t.Run("Firefox", func(t *testing.T) { journey(t, browser.Firefox) })
	t.Run("WebKit", func(t *testing.T) { journey(t, browser.WebKit) })
}

// serveBehindHTTPS starts a server under a proxy's sub-path, with the settings
// that the manual gives, and returns the page's address.
func serveBehindHTTPS(t *testing.T) (server *host.Host, page string) {
	proxy := httptest.NewUnstartedServer(nil)
	page = "https://" + proxy.Listener.Addr().String() + "/play/"
	server = host.Start(t, "--public-url", page, "--trusted-proxies", "127.0.0.1")
	proxy.Config.Handler = http.StripPrefix("/play", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: server.HTTP})
		r.SetXForwarded()
	}})
	proxy.StartTLS()
	t.Cleanup(proxy.Close)
	return server, page
}
