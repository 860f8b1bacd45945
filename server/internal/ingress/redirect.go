package ingress

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// ToHTTPS sends every request to the same place on the public URL's host or, if
// that is nil, on the same host at the given port.
// The health check stays with site, so that a probe needs no certificate.
func ToHTTPS(site http.Handler, public *url.URL, port string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == healthPath {
			site.ServeHTTP(w, r)
			return
		}
		host := net.JoinHostPort((&url.URL{Host: r.Host}).Hostname(), port)
		if public != nil && public.Scheme == "https" {
			host = public.Host
		}
		// Not permanent, which browsers would remember after HTTPS is turned off.
		http.Redirect(w, r, "https://"+strings.TrimSuffix(host, ":443")+r.URL.RequestURI(), http.StatusTemporaryRedirect)
	})
}
