// Package certs makes self-signed certificates for tests.
package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Files are a certificate for localhost and its key, as PEM.
type Files struct {
	Cert, Key string
	Combined  string // both in one file
	Roots     *x509.CertPool
}

// Write puts a new certificate in dir, in the place of any that it wrote before.
func Write(t testing.TB, dir string) Files {
	t.Helper()
	return WriteValid(t, dir, time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour))
}

// WriteValid is [Write] with the certificate's life given.
func WriteValid(t testing.TB, dir string, from, until time.Time) Files {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(err)
	template := &x509.Certificate{
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: from, NotAfter: until,
	}
	template.Subject.CommonName = "localhost"
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	check(err)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})

	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		check(os.WriteFile(path, data, 0o600))
		return path
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certPEM)
	return Files{write("fullchain.pem", certPEM), write("privkey.pem", keyPEM), write("combined.pem", append(certPEM, keyPEM...)), roots}
}
