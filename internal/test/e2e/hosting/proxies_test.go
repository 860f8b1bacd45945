package hosting

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/certs"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
)

// A site is a server behind a proxy, both set up as documented, with only the
// addresses and the certificate changed.
type site struct {
	*server
	url      string
	https    string // the proxy's addresses
	relay    string
	scratch  string
	files    certs.Files
	stranger visitor
}

// newSite starts a server with the settings under a heading of the deployment page.
func newSite(t *testing.T, heading string) *site {
	s := &site{server: newServer(t), https: host.FreeAddress(t), relay: host.FreeAddress(t), scratch: t.TempDir()}
	s.files = certs.Write(t, s.scratch)
	_, section, _ := strings.Cut(source(t, "docs/deployment.md"), "\n### "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	local := strings.NewReplacer("https://example.com", "https://"+s.https, "127.0.0.1:8080", s.http, "127.0.0.1:2222", s.ssh)
	for _, setting := range regexp.MustCompile(`(?m)^ +(HOVERSHELL_(\w+)=(.*))$`).FindAllStringSubmatch(section, -1) {
		s.env = append(s.env, local.Replace(setting[1]))
		if setting[2] == "PUBLIC_URL" {
			s.url = local.Replace(setting[3])
		}
	}
	s.stranger = visitor{from: elsewhere(t), tls: &tls.Config{RootCAs: s.files.Roots}, header: http.Header{
		"Origin": {"https://" + s.https}, "X-Forwarded-For": {"192.0.2.1"}, // which the proxy must not pass off as true
	}}
	s.start()
	return s
}

func (s *site) socketURL() string { return "wss" + strings.TrimPrefix(s.url, "https") + "ws" }

func (s *site) startProxy(config, program string, args ...string) {
	cmd := exec.Command(need.Program(s.t, program), append(args, writeFile(s.t, filepath.Join(s.scratch, "proxy.conf"), config))...)
	cmd.Dir, cmd.Env = s.scratch, []string{"HOME=" + s.scratch}
	launch(s.t, cmd).waitListening(s.https)
}

func (s *site) startNginx(extra string) {
	documented := replace(s.t, source(s.t, "deploy/nginx.conf"), "listen 443", "listen "+s.https, "/etc/ssl/example.com", s.scratch, "127.0.0.1:8080", s.http,
		"    location = /play", "    location ~ \\.js$ { return 404; }\n    location = /play") // as many sites have
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		extra += fmt.Sprintf("%s_temp_path %[1]s;\n", kind)
	}
	s.startProxy("daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n"+extra+documented+"}\n",
		"nginx", "-p", s.scratch, "-e", "stderr", "-c")
}

func (s *site) expectWeb() {
	t := s.t
	expect(t, s.stranger.get(t, strings.TrimSuffix(s.url, "/")+"?room=duel"), "?room=duel", "<script")
	ada := s.stranger.join(t, s.socketURL(), message{"name": "ada", "room": "duel"})
	expect(t, fmt.Sprint(ada.joined), s.url+"?game=tanks&room=duel")

	page := browser.Open(t, "about:blank", browser.Options{NoWebGL: true})
	browser.Call(page, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	s.expectAddress("ada", s.stranger.from)
	page.Go(s.url + "?game=tanks&room=duel")
	page.SignUp("bob")
	page.WaitText("#scores", "bob")
	page.Go(strings.TrimSpace(s.admin("admin-link")))
	page.Click("#sign-in")
	page.WaitText("#overview", "Online")

	foreign := s.stranger
	foreign.header = http.Header{"Origin": {"https://other.example"}}
	if _, err := foreign.dial(t, s.socketURL()); err == nil {
		t.Error("another site's page was let in")
	}
}

func TestBehindNginx(t *testing.T) {
	t.Parallel()
	s := newSite(t, "nginx and Caddy")
	s.startNginx("")
	s.expectWeb()
}

func TestAQuietVisitorOutlastsNginxsTimeout(t *testing.T) {
	t.Parallel()
	const timeout = 25 * time.Second // the default is 60
	s := newSite(t, "nginx and Caddy")
	s.startNginx(fmt.Sprintf("proxy_read_timeout %v;\n", timeout))
	ada := s.stranger.ask(t, s.socketURL(), "Hello", message{"name": "ada"})
	for start := time.Now(); time.Since(start) < timeout; {
		ada.awaitText("Ping", "")
	}
	ada.send("Join", nil)
	ada.awaitText("Joined", "")
}

func TestBehindCaddy(t *testing.T) {
	t.Parallel()
	s := newSite(t, "nginx and Caddy")
	config := replace(t, source(t, "deploy/Caddyfile"), "127.0.0.1:8080", s.http,
		"\nexample.com {", fmt.Sprintf("\nhttps://:%s {\nbind 127.0.0.1\ntls %s %s", portOf(s.https), s.files.Cert, s.files.Key))
	s.startProxy("{\nadmin off\nauto_https off\n}\n"+config, "caddy", "run", "--adapter", "caddyfile", "--config")
	s.expectWeb()
}

func TestBehindHAProxy(t *testing.T) {
	t.Parallel()
	s := newSite(t, "HAProxy, and SSH through a relay")
	s.startProxy("global\n    maxconn 200\n"+replace(t, source(t, "deploy/haproxy.cfg"), "bind :22", "bind "+s.relay, "bind :443", "bind "+s.https,
		"/etc/ssl/example.com", s.scratch, "127.0.0.1:8080", s.http, "127.0.0.1:2222", s.ssh), "haproxy", "-db", "-f")
	silent, err := net.Dial("tcp", s.ssh) // trusted, and never sends its header
	check(t, err)
	defer silent.Close()
	direct := s.player("eve")
	if result := direct.Run(t, "help"); result.Code == 0 {
		t.Error("a trusted address got in without a header")
	}
	direct.Options = []string{"-b", s.stranger.from}
	direct.Open(t, "tanks", "duel").WaitFor("eve")

	s.ssh = s.relay
	cat := s.player("cat")
	cat.Options = []string{"-b", "127.0.0.3"}
	cat.Open(t, "tanks", "duel").WaitFor("cat")
	s.expectAddress("cat", "127.0.0.3")
	s.expectAddress("eve", s.stranger.from)
	s.expectWeb()
	expect(t, fmt.Sprint(s.stranger.join(t, s.socketURL(), message{"room": "den"}).joined), "ssh -t example.com tanks den")
}

func TestBehindALoadBalancerThatSendsProxyHeadersToEveryPort(t *testing.T) {
	t.Parallel()
	s := &site{server: newServer(t), https: host.FreeAddress(t), relay: host.FreeAddress(t), scratch: t.TempDir()}
	files, plain, secure := certs.Write(t, s.scratch), host.FreeAddress(t), host.FreeAddress(t)
	s.start("--proxy-protocol", "--trusted-proxies", "127.0.0.1", "--https", secure, "--tls-cert", files.Cert, "--tls-key", files.Key)
	s.startProxy(fmt.Sprintf(`global
		maxconn 200
	defaults
		timeout connect 1m
		timeout client 5m
		timeout server 5m
	listen ssh
		bind %s
		server game %s send-proxy-v2
	listen http
		bind %s
		server game %s send-proxy
	listen https
		bind %s
		server game %s send-proxy-v2
`, s.relay, s.ssh, plain, s.http, s.https, secure), "haproxy", "-db", "-f")
	s.ssh = s.relay

	ada := visitor{from: elsewhere(t), tls: &tls.Config{RootCAs: files.Roots}, header: http.Header{"X-Forwarded-For": {"192.0.2.1"}}}
	expect(t, ada.get(t, "http://"+plain+"/healthz"), `"ok"`)
	expect(t, ada.get(t, "https://"+s.https+"/"), "HTTP/2.0", "<script")
	expect(t, fmt.Sprint(ada.join(t, "wss://"+s.https+"/ws", message{"name": "ada"}).joined), "https://"+s.https+"/?game=")
	s.expectAddress("ada", ada.from)
	expect(t, s.player("bob").Run(t, "help").Stdout, "-p "+portOf(s.relay)+" ")

	forger, err := ada.dialer().Dial("tcp", s.http)
	check(t, err)
	defer forger.Close()
	_, err = io.WriteString(forger, "PROXY TCP4 192.0.2.1 192.0.2.2 4000 80\r\nGET /healthz HTTP/1.0\r\n\r\n")
	check(t, err)
	answer, _ := io.ReadAll(forger) // the server may reset the connection after answering
	expect(t, string(answer), "400 Bad Request")
}

func TestAForwardedAddressIsIgnoredUnlessItsProxyIsTrusted(t *testing.T) {
	t.Parallel()
	s := newServer(t).start("--allowed-origins", "https://friend.example")
	visitor{header: http.Header{"X-Forwarded-For": {"192.0.2.1"}, "Origin": {"https://friend.example"}}}.join(t, "ws://"+s.http+"/ws", message{"name": "ada"})
	s.expectAddress("ada", "127.0.0.1")
}
