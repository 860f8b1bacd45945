package sshapp

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"log"
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

const home = "192.0.2.1"

// sharedKeys spares each test the making of an RSA key.
var sharedKeys string

func TestMain(m *testing.M) {
	var err error
	if sharedKeys, err = os.MkdirTemp("", "host-keys"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(sharedKeys)
	m.Run()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newArcade(t testing.TB, config arcade.Config) *arcade.Arcade {
	var err error
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	config.Store, err = store.Open(t.TempDir(), config.Log)
	check(t, err)
	config.Hub = hub.New(engine.New(engine.Config{Games: []sim.Game{tanks.Game(), snakes.Game()}}))
	t.Cleanup(func() {
		config.Hub.Close("Closing time.")
		check(t, config.Store.Close())
	})
	return arcade.New(config)
}

// A rig is a server in memory, on a fake clock.
type rig struct {
	*testing.T
	*network
	server *Server
}

func withRig(t *testing.T, config arcade.Config, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		a := newArcade(t, config)
		server, err := New(Config{Arcade: a, KeyDir: sharedKeys, Log: a.Log})
		check(t, err)
		r := &rig{T: t, server: server, network: newNetwork()}
		served := make(chan error)
		go func() { served <- server.Serve(r.network) }()
		t.Cleanup(func() {
			a.Hub.Close("Closing time.")
			check(t, errors.Join(server.Shutdown(context.Background()), <-served))
			pass(time.Minute) // lets the last timers run out
		})
		test(r)
	})
}

// pass moves the fake clock on, and lets everything settle.
func pass(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

func (r *rig) newKey() gossh.Signer {
	_, private, err := ed25519.GenerateKey(nil)
	check(r, err)
	signer, err := gossh.NewSignerFromKey(private)
	check(r, err)
	return signer
}

func fingerprint(key gossh.Signer) string { return gossh.FingerprintSHA256(key.PublicKey()) }

// A client is a connection that has authenticated.
type client struct {
	*gossh.Client
	t    *testing.T
	wire *wire
}

func (r *rig) tryConnect(address, user string, methods ...gossh.AuthMethod) (*client, error) {
	w := r.dial(from(address))
	r.Cleanup(func() { _ = w.Close() })
	conn, channels, requests, err := gossh.NewClientConn(w, "", &gossh.ClientConfig{
		User: user, Auth: methods, HostKeyCallback: gossh.InsecureIgnoreHostKey(),
	})
	if err != nil {
		return nil, err
	}
	return &client{Client: gossh.NewClient(conn, channels, requests), t: r.T, wire: w}, nil
}

func (r *rig) connect(user string, keys ...gossh.Signer) *client {
	r.Helper()
	c, err := r.tryConnect(home, user, gossh.PublicKeys(keys...), gossh.KeyboardInteractive(nil))
	check(r, err)
	return c
}

func (c *client) session() *gossh.Session {
	c.t.Helper()
	session, err := c.NewSession()
	check(c.t, err)
	return session
}

// expect runs a command with no terminal.
func (c *client) expect(line string, code int, texts ...string) {
	c.t.Helper()
	output, err := c.session().CombinedOutput(line)
	got := 0
	if exit, ok := errors.AsType[*gossh.ExitError](err); ok {
		got, err = exit.ExitStatus(), nil
	}
	check(c.t, err)
	if got != code {
		c.t.Errorf("%.40s: exit code %d, want %d: %s", line, got, code, output)
	}
	expectText(c.t, string(output), texts...)
}

func expectText(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("no %q in:\n%s", text, got)
		}
	}
}

// A player is a session with a terminal.
type player struct {
	*gossh.Session
	keys   io.Writer
	screen *vt.SafeEmulator
}

func (c *client) terminal(width, height int) *player {
	c.t.Helper()
	p := &player{Session: c.session(), screen: vt.NewSafeEmulator(min(max(width, 100), maxWidth), min(max(height, 30), maxHeight))}
	var err error
	p.Stdout = p.screen
	p.keys, err = p.StdinPipe()
	// The emulator blocks on an answer that nobody reads.
	go func() {
		_, _ = io.Copy(p.keys, p.screen)
		discard(p.screen)
	}()
	c.t.Cleanup(func() { _ = p.screen.InputPipe().(io.Closer).Close() })
	check(c.t, errors.Join(err, p.RequestPty("xterm-256color", height, width, nil)))
	return p
}

func (c *client) play(line string) *player {
	c.t.Helper()
	p := c.terminal(80, 24)
	check(c.t, p.Start(line))
	pass(time.Second)
	return p
}

func (p *player) text() string {
	pass(100 * time.Millisecond) // a page is drawn a moment after it changes
	return ansi.Strip(p.screen.Render())
}
