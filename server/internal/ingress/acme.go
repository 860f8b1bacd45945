package ingress

import (
	"context"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// NewACME gets and renews a domain's certificate. It agrees to the terms of the
// authority at the directory URL, and keeps the account key and certificates in
// cacheDir. email may be empty.
func NewACME(domain, email, directory, cacheDir string) *autocert.Manager {
	only := autocert.HostWhitelist(domain)
	return &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		HostPolicy: func(ctx context.Context, host string) error {
			name, _, _ := strings.Cut(host, ":") // an HTTP challenge may come with its port
			return only(ctx, name)
		},
		Cache:  autocert.DirCache(cacheDir),
		Email:  email,
		Client: &acme.Client{DirectoryURL: directory, UserAgent: "hovershell"},
	}
}
