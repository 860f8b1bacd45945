package ingress

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
)

const (
	// Renewal is commonly due with a third of the life left, or 30 days. So
	// with a quarter left, or this long, it has been failing for a while.
	mostNotice = 21 * 24 * time.Hour
	checkEvery = time.Minute
	// retryEvery keeps within an authority's limit on failed attempts.
	retryEvery  = time.Hour
	remindEvery = 24 * time.Hour
)

// An Expiry follows the certificate that is being served.
type Expiry struct {
	config *tls.Config
	domain string
	leaf   atomic.Pointer[x509.Certificate]
}

// FollowExpiry has config note each certificate that it serves. domain may be
// empty if config does not go by the name that is asked for.
func FollowExpiry(config *tls.Config, domain string) *Expiry {
	e, get := &Expiry{config: config, domain: domain}, config.GetCertificate
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := get(hello)
		if err == nil && !slices.Contains(hello.SupportedProtos, acme.ALPNProto) { // a challenge gets one of its own
			e.leaf.Store(certificate.Leaf)
		}
		return certificate, err
	}
	return e
}

// Warning is empty unless the certificate is missing, or near or past its end.
// A nil Expiry has none.
func (e *Expiry) Warning() string {
	if e == nil {
		return ""
	}
	leaf := e.leaf.Load()
	if leaf == nil {
		return "there is no HTTPS certificate yet"
	}
	end := leaf.NotAfter.UTC().Format("2006-01-02 15:04 MST")
	switch left := time.Until(leaf.NotAfter); {
	case left < 0:
		return "the HTTPS certificate expired on " + end
	case left < min(leaf.NotAfter.Sub(leaf.NotBefore)/4, mostNotice):
		return "the HTTPS certificate has not been renewed, and expires on " + end
	}
	return ""
}

// Watch asks for the certificate as a browser would, so that the first visitor
// does not wait for it, and trouble is logged on a server that nobody visits.
// The listeners must be serving, to answer an authority. A request to one
// outlasts ctx.
func (e *Expiry) Watch(ctx context.Context, log *slog.Logger) {
	hello := &tls.ClientHelloInfo{ServerName: e.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	var known *x509.Certificate
	var warned string
	var warnedAt time.Time
	for {
		pause := checkEvery
		certificate, err := e.config.GetCertificate(hello)
		switch warning := e.Warning(); {
		case err != nil:
			log.Error("cannot get a certificate: check that the domain's DNS points here and that port 443 or 80 is open; a visit tries again after a minute",
				"domain", e.domain, "error", err)
			pause = retryEvery
		case warning == "" && !certificate.Leaf.Equal(known):
			known = certificate.Leaf
			log.Info("the certificate is ready", "names", known.DNSNames, "expires", known.NotAfter)
		case warning != "" && (warning != warned || time.Since(warnedAt) >= remindEvery):
			warned, warnedAt = warning, time.Now()
			log.Warn(warning)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}
