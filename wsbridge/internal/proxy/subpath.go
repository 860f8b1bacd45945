package proxy

import (
	"net/http"
	"net/url"
	"strings"
)

// UnderPath serves next both at the root and under the public URL's path, so
// that it does not matter whether a proxy strips that path.
func UnderPath(public *url.URL, next http.Handler) http.Handler {
	if public == nil || strings.Trim(public.Path, "/") == "" {
		return next
	}
	prefix := "/" + strings.Trim(public.Path, "/")
	stripped := http.StripPrefix(prefix, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == prefix:
			// The page's relative links need the slash.
			target := url.URL{Path: prefix + "/", RawQuery: r.URL.RawQuery}
			http.Redirect(w, r, target.String(), http.StatusTemporaryRedirect)
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			stripped.ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
