package ingress_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/server/internal/ingress"
)

const day = 24 * time.Hour

// An issuer is watched on a fake clock. It has no certificate until issue.
type issuer struct {
	t      *testing.T
	leaf   atomic.Pointer[x509.Certificate]
	config tls.Config
	expiry *ingress.Expiry
}

// watch runs a test, and returns the log.
func watch(t *testing.T, first time.Duration, test func(*issuer)) string {
	var log bytes.Buffer
	synctest.Test(t, func(t *testing.T) {
		i := &issuer{t: t}
		i.config.GetCertificate = func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			if leaf := i.leaf.Load(); leaf != nil {
				return &tls.Certificate{Leaf: leaf}, nil
			}
			return nil, errors.New("refused")
		}
		if first > 0 {
			i.issue(first)
		}
		i.expiry = ingress.FollowExpiry(&i.config, "play.example.com")
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go i.expiry.Watch(ctx, slog.New(slog.NewTextHandler(&log, nil)))
		test(i)
	})
	return log.String()
}

func (i *issuer) issue(life time.Duration) {
	i.leaf.Store(&x509.Certificate{Raw: []byte(time.Now().String()), NotBefore: time.Now(), NotAfter: time.Now().Add(life)})
}

func (i *issuer) expectAfter(wait time.Duration, warning string) {
	i.t.Helper()
	<-time.After(wait)
	synctest.Wait()
	if got := i.expiry.Warning(); !strings.Contains(got, warning) || (got == "") != (warning == "") {
		i.t.Errorf("at %v the warning is %q, want %q", time.Now(), got, warning)
	}
}

func expectCounts(t *testing.T, log string, counts map[string]int) {
	t.Helper()
	for phrase, want := range counts {
		if got := strings.Count(log, phrase); got != want {
			t.Errorf("%q was logged %d times, want %d", phrase, got, want)
		}
	}
}

func TestACertificateThatIsNotRenewedIsWarnedOfDaily(t *testing.T) {
	log := watch(t, 90*day, func(i *issuer) {
		i.expectAfter(69*day, "")
		i.expectAfter(time.Minute, "expires on 2000-03-31")
		i.expectAfter(21*day, "expired on 2000-03-31")
		i.issue(90 * day)
		i.expectAfter(time.Minute, "")
	})
	expectCounts(t, log, map[string]int{"is ready": 2, "has not been renewed": 21, "expired on": 1})
}

func TestAShortCertificateIsWarnedOfOnlyAfterItsRenewalIsDue(t *testing.T) {
	watch(t, 6*day, func(i *issuer) {
		i.expectAfter(4*day+time.Hour, "")
		i.expectAfter(12*time.Hour, "expires on")
	})
}

func TestAMissingCertificateIsSoughtHourlyAndByVisitors(t *testing.T) {
	log := watch(t, 0, func(i *issuer) {
		i.expectAfter(150*time.Minute, "no HTTPS certificate")
		i.issue(90 * day)
		_, err := i.config.GetCertificate(&tls.ClientHelloInfo{SupportedProtos: []string{"acme-tls/1"}})
		check(i.t, err)
		i.expectAfter(0, "no HTTPS certificate")
		_, err = i.config.GetCertificate(&tls.ClientHelloInfo{})
		check(i.t, err)
		i.expectAfter(0, "")
	})
	expectCounts(t, log, map[string]int{"cannot get a certificate": 3})
}
