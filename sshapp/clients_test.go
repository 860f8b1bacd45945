package sshapp

import (
	"bytes"
	"io"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/arcade"
)

// connectAs also returns the banners that the client was shown.
func (r *rig) connectAs(config gossh.ClientConfig) (c *client, banners string, err error) {
	w := r.dial(from(home))
	r.Cleanup(func() { _ = w.Close() })
	config.HostKeyCallback = gossh.InsecureIgnoreHostKey()
	config.BannerCallback = func(banner string) error {
		banners += banner
		return nil
	}
	conn, channels, requests, err := gossh.NewClientConn(w, "", &config)
	if err != nil {
		return nil, banners, err
	}
	return &client{Client: gossh.NewClient(conn, channels, requests), t: r.T, wire: w}, banners, nil
}

func TestAnyPasswordIsAGuestsAndIsNotLogged(t *testing.T) {
	var logged bytes.Buffer
	log := slog.New(slog.NewTextHandler(&logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	withRig(t, arcade.Config{Log: log}, func(r *rig) {
		for _, password := range []string{"", "my-real-secret"} {
			c, banners, err := r.connectAs(gossh.ClientConfig{User: "ada", Auth: []gossh.AuthMethod{gossh.Password(password)}})
			check(r, err)
			expectText(r.T, banners, "any password")
			expectText(r.T, c.play("").text(), "You are a guest")
		}
		key := r.newKey()
		c, err := r.tryConnect(home, "ada", gossh.PublicKeys(key), gossh.Password("my-real-secret"))
		check(r, err)
		c.expect("help", 0, fingerprint(key))
	})
	if strings.Contains(logged.String(), "secret") {
		t.Errorf("the log has the password:\n%s", &logged)
	}
}

func TestAPrivateServerTellsAClientWithAPasswordWhyNot(t *testing.T) {
	withRig(t, arcade.Config{Private: true}, func(r *rig) {
		c, banners, err := r.connectAs(gossh.ClientConfig{User: "ada", Auth: []gossh.AuthMethod{gossh.Password("x")}})
		check(r, err)
		expectText(r.T, banners, "This server is private")
		c.expect("help", 1, "This server is private")
	})
}

func TestAClientThatTriesOnlyNoneIsToldTheWayIn(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		_, banners, _ := r.connectAs(gossh.ClientConfig{User: "ada"})
		expectText(r.T, banners, "the user name nokey")
		c, _, err := r.connectAs(gossh.ClientConfig{User: "nokey"})
		check(r, err)
		c.expect("help", 0, "you play as a guest")

		_, banners, err = r.connectAs(gossh.ClientConfig{User: "ada", ClientVersion: "SSH-2.0-OpenSSH_9.2p1", Auth: []gossh.AuthMethod{gossh.KeyboardInteractive(nil)}})
		if err != nil || banners != "" {
			r.Errorf("OpenSSH was shown %q, with the error %v", banners, err)
		}
	})
}

func TestOldAlgorithmsGetInUnlessTheyAreBroken(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		for exchange, wanted := range map[string]bool{
			gossh.KeyExchangeDHGEXSHA256: true, gossh.KeyExchangeDH16SHA512: true, gossh.InsecureKeyExchangeDH14SHA1: true,
			"curve25519-sha256@libssh.org": true, gossh.InsecureKeyExchangeDH1SHA1: false,
		} {
			old := gossh.Config{KeyExchanges: []string{exchange}, Ciphers: []string{gossh.CipherAES128CTR}, MACs: []string{gossh.HMACSHA1}}
			_, _, err := r.connectAs(gossh.ClientConfig{Config: old, User: "nokey", HostKeyAlgorithms: []string{gossh.KeyAlgoRSA}})
			if (err == nil) != wanted {
				r.Errorf("%s: %v", exchange, err)
			}
		}
	})
}

func TestOddRequestsForAPtyAreGranted(t *testing.T) {
	type short struct {
		Term          string
		Columns, Rows uint32
	}
	type whole struct {
		Term                string
		Columns, Rows, W, H uint32
		Modes               string
	}
	for name, requests := range map[string][]any{
		"no pixels or modes": {short{"xterm", 80, 24}},
		"only pixels":        {whole{W: 640, H: 480}},
		"garbled modes":      {whole{"xterm", 80, 24, 0, 0, "\xff\x01"}},
		"a long name":        {short{strings.Repeat("x", 5000), 80, 24}},
		"twice":              {short{"xterm", 20, 5}, short{"xterm", 80, 24}},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, arcade.Config{}, func(r *rig) {
				p := r.connect("ada").terminal(80, 24)
				for _, request := range requests {
					if granted, err := p.SendRequest("pty-req", true, gossh.Marshal(request)); !granted {
						r.Fatalf("refused, with the error %v", err)
					}
				}
				check(r, p.Shell())
				pass(time.Second)
				expectText(r.T, p.text(), "Play tanks")
			})
		})
	}
}

// deafSession starts a command for a client that leaves every request from the server unanswered.
func (c *client) deafSession(line string, columns, rows uint32) gossh.Channel {
	channel, _, err := c.OpenChannel("session", nil)
	check(c.t, err)
	_, err = channel.SendRequest("pty-req", true, gossh.Marshal(struct {
		Term          string
		Columns, Rows uint32
	}{"xterm-256color", columns, rows}))
	check(c.t, err)
	_, err = channel.SendRequest("exec", true, gossh.Marshal(struct{ Line string }{line}))
	check(c.t, err)
	return channel
}

func TestAClientThatAnswersNoKeepaliveIsNeitherFrozenNorDropped(t *testing.T) {
	for line, keys := range map[string]string{"tanks": "wasd", "watch": ""} {
		t.Run(line, func(t *testing.T) {
			withRig(t, arcade.Config{}, func(r *rig) {
				r.connect("bob").play("tanks")
				c := r.connect("ada")
				channel := c.deafSession(line, 120, 40)
				var shown countingWriter
				go func() { _, _ = io.Copy(&shown, channel) }()
				for second := range 100 {
					_, err := io.WriteString(channel, keys)
					check(r, err)
					pass(time.Second)
					if shown.Swap(0) == 0 || isClosed(c.wire.hungUp) {
						r.Fatalf("nothing was drawn in second %d", second)
					}
				}
			})
		})
	}
}

type countingWriter struct{ atomic.Int64 }

func (w *countingWriter) Write(data []byte) (int, error) {
	w.Add(int64(len(data)))
	return len(data), nil
}

func TestAClientThatNeitherAnswersNorReadsIsDropped(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		c := r.connect("ada")
		channel := c.deafSession("menu", 200, 60)
		for began := time.Now(); !isClosed(c.wire.hungUp); pass(200 * time.Millisecond) {
			_, _ = io.WriteString(channel, "\x0c") // each repaint fills more of the SSH window
			if time.Since(began) > 5*time.Minute {
				r.Fatal("still connected")
			}
		}
	})
}
