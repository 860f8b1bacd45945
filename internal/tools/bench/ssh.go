package bench

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"io"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/sim"
)

// With HOVERSHELL_MARKS set, the server ends each frame with frameMark, and puts
// inputMark in the first frame that a key has affected.
const (
	frameMark = 0x00
	inputMark = 0x7f
)

var keyBytes = map[string]string{"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "space": " "}

type terminal struct {
	*gossh.Client
	keyboard io.Writer
	screen   io.Reader
}

func (c *crowd) dialSSH(r role) (connection, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	signer, err := gossh.NewSignerFromKey(key)
	if err != nil {
		return nil, err
	}
	conn, err := gossh.Dial("tcp", c.child.ssh, &gossh.ClientConfig{
		User:              r.name,
		Auth:              []gossh.AuthMethod{gossh.PublicKeys(signer)},
		HostKeyAlgorithms: []string{gossh.KeyAlgoED25519},
		HostKeyCallback:   gossh.InsecureIgnoreHostKey(), // our own child, on loopback
		Timeout:           10 * time.Second,
	})
	if err != nil {
		return nil, err
	}
	t := &terminal{Client: conn}
	if err := t.open(c, r); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return t, nil
}

func (t *terminal) open(c *crowd, r role) error {
	session, err := t.NewSession()
	if err != nil {
		return err
	}
	t.keyboard, _ = session.StdinPipe() // the pipes fail only once a session has started
	t.screen, _ = session.StdoutPipe()
	if err := cmp.Or(session.Setenv("HOVERSHELL_MARKS", "1"), session.RequestPty("xterm-256color", c.options.Rows, c.options.Columns, nil)); err != nil {
		return err
	}
	switch {
	case r.watch:
		return session.Start("watch " + r.room)
	case r.plays():
		return session.Start(c.game.Name + " " + r.room + " --time 1h")
	}
	if err := session.Shell(); err != nil {
		return err
	}
	_, err = io.WriteString(t.keyboard, "\r") // accepts the proposed name
	return err
}

func (t *terminal) press(control sim.Control) error {
	_, err := io.WriteString(t.keyboard, cmp.Or(keyBytes[control.Keys[0]], control.Keys[0]))
	return err
}

func (t *terminal) receive(c *client) error {
	buffer := make([]byte, 16<<10)
	for {
		n, err := t.screen.Read(buffer)
		if err != nil {
			return err
		}
		c.meter.bytes.Add(int64(n))
		c.meter.frames.Add(int64(bytes.Count(buffer[:n], []byte{frameMark})))
		if bytes.IndexByte(buffer[:n], inputMark) >= 0 {
			c.keyShown()
		}
	}
}
