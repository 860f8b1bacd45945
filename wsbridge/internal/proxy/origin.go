package proxy

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// anyOrigin is the allowed origin that lets every site's pages in.
const anyOrigin = "*"

// Origins is a set of sites whose pages may connect.
type Origins map[string]bool

// NewOrigins returns the set of the public URL, which may be nil, and others.
func NewOrigins(public *url.URL, others []string) (Origins, error) {
	origins := Origins{}
	if public != nil {
		origins[originOf(public)] = true
	}
	for _, other := range others {
		if other == anyOrigin {
			origins[anyOrigin] = true
			continue
		}
		parsed, err := url.Parse(other)
		if err != nil || parsed.Scheme == "" || parsed.Host == "" {
			return nil, fmt.Errorf("allowed origin %q is not like https://example.com", other)
		}
		origins[originOf(parsed)] = true
	}
	return origins, nil
}

// Allow reports whether a request is from a page of the host that it names, or
// of a site in the set. Programs other than browsers send no origin, and pass.
func (o Origins) Allow(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || o[anyOrigin] {
		return true
	}
	parsed, err := url.Parse(origin)
	if err != nil || parsed.Host == "" {
		return false
	}
	name := originOf(parsed)
	return o[name] || name == originOf(&url.URL{Scheme: parsed.Scheme, Host: r.Host})
}

func originOf(u *url.URL) string {
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
}
