package wsbridge

import "net/http"

// ServePage serves the players' page with more elements in its head, and no link preview.
func (b *Bridge) ServePage(w http.ResponseWriter, r *http.Request, elements string) {
	withSafetyHeaders(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { webClient.ServePage(w, r, elements) })).ServeHTTP(w, r)
}
