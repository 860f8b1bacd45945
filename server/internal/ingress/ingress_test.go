package ingress_test

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/certs"
	"github.com/hovershell/hovershell/server/internal/ingress"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want an error that says %q", err, says)
	}
}

func listen(t *testing.T) net.Listener {
	listener, err := ingress.Listen("--ssh", "127.0.0.1:0", 128<<10)
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func TestAPortThatCannotBeBoundComesWithARemedy(t *testing.T) {
	_, err := ingress.Listen("--http", listen(t).Addr().String(), 128<<10)
	expectError(t, err, "address already in use); stop the program that has the port")
	expectError(t, err, "--http")
	_, err = ingress.Listen("--http", "8080", 128<<10)
	expectError(t, err, "give --http a port such as :")
	expectError(t, ingress.BindError("--ssh", ":22", syscall.EADDRINUSE), "sshd probably has port 22")
	expectError(t, ingress.BindError("--ssh", ":22", syscall.EACCES), "setcap")
	expectError(t, ingress.BindError("--ssh", "192.0.2.1:22", syscall.EADDRNOTAVAIL), "`--ssh :22` listens on all")
}

func TestAProxyHeaderIsBelievedOnlyFromTrustedAddresses(t *testing.T) {
	const header = "PROXY TCP4 198.51.100.7 192.0.2.1 4000 22\r\n"
	for _, c := range []struct{ trusted, sent, from, read string }{
		{"127.0.0.0/8", header + "hello\n", "198.51.100.7:", "hello\n"},
		{"127.0.0.0/8", "hello, without a header\n", "127.0.0.1:", ""},
		{"10.0.0.0/8", header, "127.0.0.1:", header},
	} {
		listener := ingress.Relayed(listen(t), []netip.Prefix{netip.MustParsePrefix(c.trusted)})
		var conn net.Conn
		for _, sent := range []string{"", c.sent} { // a silent peer comes first
			peer, err := net.Dial("tcp", listener.Addr().String())
			check(t, err)
			t.Cleanup(func() { _ = peer.Close() })
			_, err = io.WriteString(peer, sent)
			check(t, err)
			accepted, err := listener.Accept()
			check(t, err)
			t.Cleanup(func() { _ = accepted.Close() })
			conn = accepted
		}
		from := conn.RemoteAddr().String()
		if read, _ := bufio.NewReader(conn).ReadString('\n'); !strings.HasPrefix(from, c.from) || read != c.read {
			t.Errorf("%+v: read %q from %s", c, read, from)
		}
	}
}

func TestCertificateFilesAreReadAgainWhenTheyChange(t *testing.T) {
	dir := t.TempDir()
	first := certs.Write(t, dir)
	var log bytes.Buffer
	config, err := ingress.FileTLS(first.Cert, first.Key, slog.New(slog.NewTextHandler(&log, nil)))
	check(t, err)
	expectServed := func(want certs.Files) {
		t.Helper()
		certificate, err := config.GetCertificate(&tls.ClientHelloInfo{})
		check(t, err)
		_, err = certificate.Leaf.Verify(x509.VerifyOptions{Roots: want.Roots})
		check(t, err)
	}
	expectServed(first)

	check(t, os.WriteFile(first.Key, []byte("half written"), 0o600))
	expectServed(first)
	expectServed(first)
	if n := strings.Count(log.String(), "keeping the old certificate"); n != 1 {
		t.Errorf("the bad key was logged %d times", n)
	}
	_, err = ingress.FileTLS(first.Cert, first.Key, slog.Default())
	expectError(t, err, "with the key "+first.Key)

	renewed := certs.Write(t, dir)
	check(t, os.Chtimes(renewed.Cert, time.Time{}, time.Now().Add(time.Hour)))
	expectServed(renewed)
}

func TestPlainHTTPLeadsToHTTPS(t *testing.T) {
	for _, c := range []struct{ public, port, from, to string }{
		{"", "443", "http://example.com:8080/?room=a", "https://example.com/?room=a"},
		{"", "8443", "http://[::1]:8080/x", "https://[::1]:8443/x"},
		{"https://play.example.com", "8443", "http://192.0.2.1//other.example", "https://play.example.com//other.example"},
		{"", "443", "http://example.com/healthz", ""},
	} {
		response := httptest.NewRecorder()
		public, err := url.Parse(c.public)
		check(t, err)
		ingress.ToHTTPS(http.NotFoundHandler(), public, c.port).ServeHTTP(response, httptest.NewRequest(http.MethodGet, c.from, nil))
		if got := response.Header().Get("Location"); got != c.to {
			t.Errorf("%+v: led to %q", c, got)
		}
	}
}

func TestProbe(t *testing.T) {
	statuses := make(chan int, 2)
	statuses <- http.StatusOK
	statuses <- http.StatusServiceUnavailable
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(<-statuses)
		fmt.Fprintln(w, "asked for", r.URL.Path)
	}))
	anywhere := strings.TrimPrefix(site.URL, "http://127.0.0.1")
	if answer, err := ingress.Probe(t.Context(), anywhere); err != nil || answer != "asked for /healthz" {
		t.Errorf("got %q, %v", answer, err)
	}
	_, err := ingress.Probe(t.Context(), "0.0.0.0"+anywhere)
	expectError(t, err, "not healthy (503 Service Unavailable): asked for")
	site.Close()
	_, err = ingress.Probe(t.Context(), anywhere)
	expectError(t, err, "does not answer")
}
