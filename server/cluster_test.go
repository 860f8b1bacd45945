package server_test

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/certs"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func startNode(t *testing.T, b *broker.Broker, name string, flags ...string) *host.Host {
	t.Helper()
	return host.Start(t, append([]string{"--nats", strings.Join(b.URLs, ","), "--node", name}, flags...)...)
}

// A readyWriter ends a server that has said that it is ready.
type readyWriter func()

func (stop readyWriter) Write(p []byte) (int, error) {
	stop()
	return len(p), nil
}

// tryNode is tryToStart for a node, whose start can be cancelled.
func tryNode(t *testing.T, flags ...string) error {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	args := append([]string{"--ssh", "127.0.0.1:0", "--http", "127.0.0.1:0", "--data", t.TempDir(), "--node", "new", "--role", "rooms"}, flags...)
	return server.New(tanks.Game(), snakes.Game()).Run(ctx, args, readyWriter(stop), io.Discard)
}

func mustSay(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v, want %q and no password", err, says)
	}
}

func fetch(t *testing.T, url string) (int, string) {
	t.Helper()
	response, err := http.Get(url)
	site.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	site.Must(t, err)
	return response.StatusCode, string(body)
}

func awaitAnswer(t *testing.T, url string, status int, says string) {
	t.Helper()
	host.Eventually(t, says+" from "+url, func() bool {
		got, body := fetch(t, url)
		return got == status && strings.Contains(body, says)
	})
}

func TestABadNodeNamesTheCause(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	startNode(t, b, "first", "--home")
	nats := "--nats=" + b.URLs[0]
	for says, flags := range map[string][]string{
		"need --nats":          {},
		"--role must be":       {nats, "--role", "both"},
		"--node must":          {nats, "--node", "a.b"},
		"--region must":        {nats, "--region", "the moon"},
		"--nats must":          {"--nats", "nats://ada:hunter2/@127.0.0.1"},
		"--nats-key":           {nats, "--nats-cert", "cert.pem"},
		"absent.creds":         {nats, "--nats-creds", filepath.Join(t.TempDir(), "absent.creds")},
		"SSH host keys differ": {nats, "--role", "edge"},
		"secure connection":    {"--nats", strings.Replace(b.URLs[0], "nats:", "tls:", 1)},
	} {
		mustSay(t, tryNode(t, flags...), says)
	}
}

func TestNATSMayAskForAPasswordAndACertificate(t *testing.T) {
	t.Parallel()
	files := certs.Write(t, t.TempDir())
	pair, err := tls.LoadX509KeyPair(files.Cert, files.Key)
	site.Must(t, err)
	b := broker.Start(t, func(o *natsd.Options) {
		o.Username, o.Password, o.TLSTimeout, o.AuthTimeout = "ada", "hunter2,", 30, 30
		o.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, ClientCAs: files.Roots, ClientAuth: tls.RequireAndVerifyClientCert}
	})
	as := func(password string) string {
		return "--nats=" + strings.Replace(b.URLs[0], "//", "//ada:"+password+"@", 1)
	}
	trust, cert, key := "--nats-ca="+files.Cert, "--nats-cert="+files.Cert, "--nats-key="+files.Key
	mustSay(t, tryNode(t, as("hunter2%2C"), cert, key), "unknown authority")
	mustSay(t, tryNode(t, as("hunter2%2C"), trust), "connect to NATS at "+b.URLs[0])
	mustSay(t, tryNode(t, as("hunter2"), trust, cert, key), "Authorization Violation")
	site.Must(t, tryNode(t, as("hunter2%2C"), trust, cert, key))
}

func TestNATSMayAskForACredentialsFile(t *testing.T) {
	t.Parallel()
	newKey := func(create func() (nkeys.KeyPair, error)) (nkeys.KeyPair, string) {
		key, err := create()
		site.Must(t, err)
		public, _ := key.PublicKey()
		return key, public
	}
	sign := func(claims jwt.Claims, by nkeys.KeyPair) string {
		token, err := claims.Encode(by)
		site.Must(t, err)
		return token
	}
	operator, operatorID := newKey(nkeys.CreateOperator)
	_, systemID := newKey(nkeys.CreateAccount)
	account, accountID := newKey(nkeys.CreateAccount)
	user, userID := newKey(nkeys.CreateUser)
	claims, accounts := jwt.NewAccountClaims(accountID), &natsd.MemAccResolver{}
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: jwt.NoLimit, MemoryStorage: jwt.NoLimit}
	seed, _ := user.Seed()
	creds, err := jwt.FormatUserConfig(sign(jwt.NewUserClaims(userID), account), seed)
	site.Must(t, errors.Join(err, accounts.Store(accountID, sign(claims, operator)), accounts.Store(systemID, sign(jwt.NewAccountClaims(systemID), operator))))
	b := broker.Start(t, func(o *natsd.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount, o.AuthTimeout = []string{operatorID}, accounts, systemID, 30
	})
	mustSay(t, tryNode(t, "--nats", b.URLs[0]), "Authorization Violation")
	site.Must(t, tryNode(t, "--nats", b.URLs[0], "--nats-creds", writeFile(t, "user.creds", string(creds))))
}

func TestEveryRoleReportsOnItself(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	home := startNode(t, b, "home", "--home", "--role", "rooms", "--region", "EU", "--metrics", "127.0.0.1:0")
	edge := startNode(t, b, "edge", "--role", "edge")
	awaitAnswer(t, home.URL("/healthz"), http.StatusOK, `{"status":"ok","node":"home","role":"rooms","region":"eu","home":true,"nodes":2}`)
	if keys, _ := filepath.Glob(filepath.Join(home.Data, "ssh_host*")); len(keys) > 0 || home.SSH != "none" {
		t.Errorf("a rooms node has the keys %v, and listens on %s", keys, home.SSH)
	}
	if _, err := os.Stat(filepath.Join(edge.Data, "hovershell.db")); err == nil {
		t.Error("an edge has a database")
	}

	join(t, edge, &protocol.Join{Game: "tanks", Name: "ada"})
	awaitAnswer(t, edge.URL("/api/rooms"), http.StatusOK, `"node":"home","region":"eu"`)
	metrics := "http://" + regexp.MustCompile(`metrics=(\S+)`).FindStringSubmatch(home.Output())[1] + "/metrics"
	for _, line := range []string{`hovershell_nodes{role="edge"} 1`, `hovershell_players{game="tanks"} 1`, `hovershell_connections{via="web"} 0`} {
		awaitAnswer(t, metrics, http.StatusOK, line)
	}

	rooms := startNode(t, b, "rooms", "--role", "rooms")
	home.Stop()
	awaitAnswer(t, edge.URL("/healthz"), http.StatusServiceUnavailable, `"message":"the home node is out of reach"`)
	awaitAnswer(t, rooms.URL("/healthz"), http.StatusOK, `"warning":"results wait`)
	awaitAnswer(t, edge.URL("/api/leaderboard"), http.StatusServiceUnavailable, `"code":"unavailable"`)
	newcomer, err := client.Dial(t.Context(), edge.WebSocket(), client.Options{})
	site.Must(t, err)
	defer newcomer.Close()
	_, err = newcomer.Join(t.Context(), &protocol.Join{Game: "tanks"})
	mustSay(t, err, "out of reach") // since bans cannot be checked
	home.Restart()
	awaitAnswer(t, edge.URL("/api/players/ada"), http.StatusOK, `"name":"ada"`)
	b.Stop(0)
	awaitAnswer(t, rooms.URL("/healthz"), http.StatusServiceUnavailable, `"message":"NATS is out of reach"`)
	b.Restart(0)
	awaitAnswer(t, edge.URL("/healthz"), http.StatusOK, `"nodes":3`)
}
