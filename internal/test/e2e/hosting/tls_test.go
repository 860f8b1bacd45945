package hosting

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/certs"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
)

const domain = "play.example.com"

// An authority is Pebble, with a DNS server that gives every name 127.0.0.1.
type authority struct {
	*process
	directory string
	own       certs.Files // of its own listener
	issuer    *x509.CertPool
}

// startAuthority checks challenges at the ports of the two addresses.
func startAuthority(t *testing.T, http, https string, validSeconds int) authority {
	needLinux(t) // for SSL_CERT_FILE
	dir, dns, api, management := t.TempDir(), host.FreeAddress(t), host.FreeAddress(t), host.FreeAddress(t)
	launch(t, exec.Command(need.Program(t, "pebble-challtestsrv"), "-dns01", dns, "-management", host.FreeAddress(t),
		"-http01", "", "-https01", "", "-tlsalpn01", "", "-defaultIPv6", "")).waitListening(dns)
	a := authority{directory: "https://" + api + "/dir", own: certs.Write(t, dir), issuer: x509.NewCertPool()}
	config := writeFile(t, filepath.Join(dir, "pebble.json"), fmt.Sprintf(`{"pebble": {
		"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q,
		"httpPort": %s, "tlsPort": %s, "certificateValidityPeriod": %d}}`,
		api, management, a.own.Cert, a.own.Key, portOf(http), portOf(https), validSeconds))
	cmd := exec.Command(need.Program(t, "pebble"), "-config", config, "-dnsserver", dns)
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}
	a.process = launch(t, cmd)
	a.waitListening(api)
	a.waitListening(management)
	a.issuer.AppendCertsFromPEM([]byte(visitor{tls: &tls.Config{RootCAs: a.own.Roots}}.get(t, "https://"+management+"/roots/0")))
	return a
}

// startWith starts a server that gets its certificate from a.
func (s *server) startWith(a authority, https string) {
	s.env = []string{"SSL_CERT_FILE=" + a.own.Cert}
	s.start("--domain", domain, "--https", https, "--acme-directory", a.directory)
}

func (a authority) client(name string) *tls.Config {
	return &tls.Config{RootCAs: a.issuer, ServerName: name}
}

// serial identifies the certificate that a server shows.
func serial(t *testing.T, address string, config *tls.Config) (string, error) {
	conn, err := (&tls.Dialer{Config: config}).DialContext(t.Context(), "tcp", address)
	if err != nil {
		return "", err
	}
	return conn.(*tls.Conn).ConnectionState().PeerCertificates[0].SerialNumber.String(), conn.Close()
}

func TestADomainGetsACertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	s, https := newServer(t), host.FreeAddress(t)
	a := startAuthority(t, s.http, https, 86400)
	s.startWith(a, https)
	s.waitOutput("the certificate is ready")

	v := visitor{tls: a.client(domain)}
	expect(t, v.get(t, "https://"+https+"/"), "HTTP/2.0", "<script")
	ada := v.join(t, "wss://"+https+"/ws", message{"name": "ada", "room": "duel"})
	ada.awaitText("TanksState", "")
	expect(t, fmt.Sprint(ada.joined), "https://"+domain+":"+portOf(https)+"/?game=tanks&room=duel", "-p "+portOf(s.ssh), domain+" tanks duel")
	forwarded := visitor{tls: v.tls, header: http.Header{"Host": {domain}}} // from port 443
	expect(t, fmt.Sprint(forwarded.join(t, "wss://"+https+"/ws", message{"room": "duel"}).joined), "https://"+domain+"/?game=tanks&room=duel")
	if _, err := serial(t, https, a.client("other.example.com")); err == nil || strings.Contains(a.output(), "other.example.com") {
		t.Errorf("a certificate was sought for another name (%v)", err)
	}

	first, err := serial(t, https, v.tls)
	check(t, err)
	s.stop()
	s.startWith(a, https)
	if again, err := serial(t, https, v.tls); again != first {
		t.Errorf("after a restart the certificate is %s (%v), not %s", again, err, first)
	}
}

func TestACertificateIsRenewedWithoutARestart(t *testing.T) {
	t.Parallel()
	s, https := newServer(t), host.FreeAddress(t)
	a := startAuthority(t, s.http, https, 15)
	s.startWith(a, https)
	seen := map[string]bool{}
	s.until("it showed a second certificate", func() bool {
		if number, err := serial(t, https, a.client(domain)); err == nil {
			seen[number] = true
		}
		return len(seen) > 1
	})
}

func TestEitherPortIsEnoughForTheAuthority(t *testing.T) {
	t.Parallel()
	byHTTP, byHTTPS, https := newServer(t), newServer(t), host.FreeAddress(t)
	byHTTP.startWith(startAuthority(t, byHTTP.http, host.FreeAddress(t), 86400), host.FreeAddress(t))
	byHTTPS.startWith(startAuthority(t, host.FreeAddress(t), https, 86400), https)
	byHTTP.waitOutput("the certificate is ready")
	byHTTPS.waitOutput("the certificate is ready")
}

func TestAnAuthorityThatCannotReachTheServerIsLoggedAndSSHGoesOn(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.startWith(startAuthority(t, host.FreeAddress(t), host.FreeAddress(t), 86400), host.FreeAddress(t))
	s.waitOutput("check that the domain's DNS points here")
	expect(t, s.health(), "no HTTPS certificate")
	s.player("ada").Open(t, "tanks").WaitFor("ada")
}

// health returns what /healthz says, which must be with the status 200.
func (s *server) health() string { return visitor{}.get(s.t, "http://"+s.http+"/healthz") }

func TestAFailedRenewalIsAWarningAndTheServerStaysHealthy(t *testing.T) {
	t.Parallel()
	s, https := newServer(t), host.FreeAddress(t)
	a := startAuthority(t, s.http, https, 15)
	s.startWith(a, https)
	s.until("it had a certificate", func() bool { return !strings.Contains(s.health(), "no HTTPS certificate") })
	check(t, a.cmd.Process.Kill())
	s.until("it warned", func() bool { return strings.Contains(s.health(), `"warning":"the HTTPS certificate`) })
	expect(t, s.health(), `"status":"ok"`)
}

func TestCertificateFilesNearTheirEndAreWarnedOfUntilTheyAreRenewed(t *testing.T) {
	t.Parallel()
	s, https, dir := newServer(t), host.FreeAddress(t), t.TempDir()
	files := certs.WriteValid(t, dir, time.Now().AddDate(0, 0, -70), time.Now().AddDate(0, 0, 20))
	s.start("--https", https, "--tls-cert", files.Cert, "--tls-key", files.Key)
	s.waitOutput("has not been renewed, and expires on")
	expect(t, s.health(), `{"status":"ok","warning":"the HTTPS certificate has not been renewed`)
	_, err := serial(t, https, &tls.Config{RootCAs: certs.Write(t, dir).Roots})
	check(t, err)
	expect(t, s.health(), `{"status":"ok"}`)
}

func TestOwnCertificateFiles(t *testing.T) {
	t.Parallel()
	s, https, files := newServer(t), host.FreeAddress(t), certs.Write(t, t.TempDir())
	expect(t, s.refusal("--https", https, "--tls-cert", files.Cert), "--tls-key")
	expect(t, s.refusal("--https", https, "--tls-cert", files.Key, "--tls-key", files.Cert), "cannot use the certificate "+files.Key)
	s.start("--https", https, "--tls-cert", files.Cert, "--tls-key", files.Key)
	v := visitor{tls: &tls.Config{RootCAs: files.Roots}}
	expect(t, v.get(t, "http://"+s.http+"/?room=duel"), "https://"+https+"/?room=duel", "<script")
	v.join(t, "wss://"+https+"/ws", message{"name": "ada"}).awaitText("TanksState", "")
}
