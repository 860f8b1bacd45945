package server_test

import (
	"crypto/tls"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/certs"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// listenerOf finds an address in the line that the server logs as it starts.
func listenerOf(h *host.Host, name string) string {
	return regexp.MustCompile(" " + name + `=(\S+)`).FindStringSubmatch(h.Output())[1]
}

func bodyOf(t *testing.T, transport *http.Transport, url string) string {
	t.Helper()
	defer transport.CloseIdleConnections()
	response, err := (&http.Client{Transport: transport}).Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func TestMonitoringSeesALockedDatabaseBehindHTTPS(t *testing.T) {
	files := certs.Write(t, t.TempDir())
	h := host.Start(t, "--metrics", "127.0.0.1:0", "--https", "127.0.0.1:0", "--tls-cert", files.Cert, "--tls-key", files.Key)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: files.Roots}}
	await := func(url, text string) {
		t.Helper()
		host.Eventually(t, url+" says "+text, func() bool { return strings.Contains(bodyOf(t, transport, url), text) })
	}
	metrics, secure := "http://"+listenerOf(h, "metrics")+"/metrics", "https://"+listenerOf(h, "https")
	await(h.URL("/"), "<script")

	lock, err := h.DB().Begin()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lock.Exec(`DELETE FROM admin_log`); err != nil {
		t.Fatal(err)
	}
	terminal.SSH{Addr: h.SSH, User: "ada", Key: terminal.NewKey(t)}.Open(t, "tanks")
	await(metrics, "hovershell_database_writable 0")
	await(metrics, `hovershell_players{game="tanks"} 1`)
	await(h.URL("/healthz"), "locked")
	await(secure+"/healthz", "locked")
	if err := lock.Rollback(); err != nil {
		t.Fatal(err)
	}
	await(metrics, "hovershell_database_writable 1")
}
