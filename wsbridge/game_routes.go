package wsbridge

import (
	"net/http"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Unprotected marks one of [Config.Routes] as open to anyone, with no headers added.
type Unprotected struct{ http.Handler }

// protected keeps a game's own route from the banned, and on a private server from strangers.
func (b *Bridge) protected(route http.Handler) http.Handler {
	if _, open := route.(Unprotected); open {
		return route
	}
	return withSafetyHeaders(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, err := b.identify(r)
		if refusal.Code(err) == "bad_token" && !b.arcade.Private { // it may be meant for a proxy, or for the route
			_, err = b.arcade.Identify(r.Context(), b.arrival(r))
		}
		if err != nil {
			writeRefusal(w, err)
			return
		}
		route.ServeHTTP(w, r)
	}))
}
