package wsbridge

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/transport/health"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/wsbridge/internal/assets"
	"github.com/hovershell/hovershell/wsbridge/internal/proxy"
)

//go:embed web
var embedded embed.FS

// clientFiles are all that a browser fetches. The rest of the folder is bundled into them.
var clientFiles = []string{"index.html", "main.js", "css/index.css", "icon.svg"}

var webClient = func() assets.Files {
	web, _ := fs.Sub(embedded, "web") // it fails only for an invalid name
	return assets.Handler(web, clientFiles...)
}()

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"font-src 'self'; media-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func (b *Bridge) newRoutes() (http.Handler, error) {
	own := http.NewServeMux()
	client := webClient
	if !b.arcade.Private { // which tells strangers not even its name
		client = client.Titled(b.arcade.Name)
	}
	own.Handle("GET /", client)
	own.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { client.ServePage(w, r, b.preloadTag(r)+b.previewTags(r)) })
	own.HandleFunc("GET /views/{game}/{file...}", b.serveView)
	own.HandleFunc("GET /preview.png", b.servePreview)
	own.HandleFunc("GET /hovershell.proto", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, protocol.Schema) })
	own.Handle("GET /healthz", health.Handler(b.arcade))
	own.HandleFunc("GET /events.ics", b.serveCalendar)
	own.HandleFunc("GET /ws", b.serveSocket)
	own.HandleFunc("GET /chat", b.serveRelay)
	own.HandleFunc("POST /rtc", b.serveOffer)
	own.HandleFunc("OPTIONS /rtc", b.servePreflight)
	own.Handle("GET /api/rooms", b.report(b.admitted(b.rooms)))
	own.Handle("GET /api/leaderboard", b.report(b.admitted(b.leaderboard)))
	own.Handle("GET /api/daily", b.report(b.admitted(b.board(stats.Daily))))
	own.Handle("GET /api/records", b.report(b.admitted(b.board(stats.Lasting))))
	own.Handle("GET /api/bests/{name}", b.report(b.admitted(b.bests)))
	own.Handle("GET /api/players/{name}", b.report(b.admitted(b.profile)))
	own.Handle("GET /api/tournaments/{name}", b.report(b.admitted(b.tournament)))
	own.HandleFunc("GET /api/account", b.serveOwnData)
	own.HandleFunc("DELETE /api/account", b.deleteOwnData)
	own.HandleFunc("GET /api/results/{name}", b.serveResults)
	own.HandleFunc("GET /api/replays/{id}", b.serveReplay)
	own.HandleFunc("OPTIONS /api/", b.servePreflight)
	own.Handle("GET /api/", b.report(noSuchReport))
	b.routeAdmin(own)

	all := http.NewServeMux()
	all.Handle("/", withSafetyHeaders(own))
	for pattern, handler := range b.config.Routes {
		if err := mount(all, pattern, b.protected(handler)); err != nil {
			return nil, err
		}
	}
	return b.paid(proxy.UnderPath(b.config.PublicURL, b.arcade.Tracer.Routes(all))), nil
}

// paid counts every request against its address, whatever its route.
func (b *Bridge) paid(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		price := limits.Page
		if path.Base(r.URL.Path) == "main.js" {
			price = limits.Script
		}
		if err := b.arcade.Addresses.Guest(b.address(r), nil).Spend(price); err != nil {
			w.Header().Set("Connection", "close") // so that asking on costs a new connection
			writeRefusal(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// mount turns the mux's panic at a bad or clashing pattern into an error.
func mount(mux *http.ServeMux, pattern string, handler http.Handler) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("route %q: %v", pattern, cause)
		}
	}()
	mux.Handle(pattern, handler)
	return nil
}

func withSafetyHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Frame-Options", "DENY")
		// The name of a private room is in the page's address.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
		next.ServeHTTP(w, r)
	})
}
