package wsbridge

import (
	"net/http"
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
)

// tokenOf also takes a header of our own, for where a proxy has a use for Authorization.
func tokenOf(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return r.Header.Get("Hovershell-Token")
}

// identify finds who sent a request, by its token.
func (b *Bridge) identify(r *http.Request) (accounts.Caller, error) {
	arrival := b.arrival(r)
	arrival.Token = tokenOf(r)
	return b.arcade.Identify(r.Context(), arrival)
}

// admitted keeps a report of a private server to those whom it lets in. A public
// one ignores the header, which may be meant for a proxy.
func (b *Bridge) admitted(build func(*http.Request) (any, error)) func(*http.Request) (any, error) {
	if !b.arcade.Private {
		return build
	}
	return func(r *http.Request) (any, error) {
		if _, err := b.identify(r); err != nil {
			return nil, err
		}
		return build(r)
	}
}
