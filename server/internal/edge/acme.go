package edge

import (
	"context"
	"crypto/tls"
	"log/slog"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// ACME gets a domain's certificate from an authority, and renews it.
type ACME struct {
	*autocert.Manager
	domain string
}

// NewACME agrees to the terms of the authority at the directory URL, and keeps
// the account key and certificates in cacheDir. email may be empty.
func NewACME(domain, email, directory, cacheDir string) *ACME {
	only := autocert.HostWhitelist(domain)
	return &ACME{domain: domain, Manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		HostPolicy: func(ctx context.Context, host string) error {
			name, _, _ := strings.Cut(host, ":") // an HTTP challenge may come with its port
			return only(ctx, name)
		},
		Cache:  autocert.DirCache(cacheDir),
		Email:  email,
		Client: &acme.Client{DirectoryURL: directory, UserAgent: "hovershell"},
	}}
}

// Obtain asks for the certificate as a browser would, so that the first visitor
// does not wait for it and a mistake shows in the log at once. The listeners
// must be serving, to answer the authority.
func (a *ACME) Obtain(log *slog.Logger) {
	certificate, err := a.GetCertificate(&tls.ClientHelloInfo{
		ServerName:   a.domain,
		CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
	if err != nil {
		log.Error("cannot get a certificate: check that the domain's DNS points here and that port 443 or 80 is open; a visit tries again after a minute",
			"domain", a.domain, "error", err)
		return
	}
	log.Info("the certificate is ready", "domain", a.domain, "expires", certificate.Leaf.NotAfter)
}
