package ingress

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
)

// FileTLS serves the certificate in two PEM files, and reads them again when
// they change, so that a renewal needs no restart.
func FileTLS(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	pair := &keyPair{certFile: certFile, keyFile: keyFile}
	if _, err := pair.current(); err != nil {
		return nil, err
	}
	return &tls.Config{
		NextProtos: []string{"h2", "http/1.1"},
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			certificate, err := pair.current()
			if err != nil {
				log.Warn("keeping the old certificate", "error", err)
			}
			return certificate, nil
		},
	}, nil
}

type keyPair struct {
	certFile, keyFile string

	mu          sync.Mutex
	stamp       string // of the files when they were last read
	certificate *tls.Certificate
}

// current returns the last good certificate, and an error the first time that
// it finds the files spoiled.
func (p *keyPair) current() (*tls.Certificate, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	stamp := stampOf(p.certFile) + " " + stampOf(p.keyFile)
	if stamp == p.stamp {
		return p.certificate, nil
	}
	p.stamp = stamp
	certificate, err := tls.LoadX509KeyPair(p.certFile, p.keyFile)
	if err != nil {
		return p.certificate, fmt.Errorf("cannot use the certificate %s with the key %s: %w", p.certFile, p.keyFile, err)
	}
	p.certificate = &certificate
	return p.certificate, nil
}

func stampOf(file string) string {
	info, err := os.Stat(file)
	if err != nil {
		return "missing"
	}
	return fmt.Sprint(info.ModTime(), info.Size(), info.Mode())
}
