package bench

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"fmt"
	"io"
	"sync"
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

// A terminal is an SSH client of either kind.
type terminal struct {
	io.Closer
	keyboard io.Writer
	screen   io.Reader
	// opening is typed when the first frame has come.
	opening string
	// gotSprites is nil unless the terminal is to have them.
	gotSprites func()
	// typing is held for a write to the keyboard, which answers share with keys.
	typing sync.Mutex
}

func (c *clientPool) dialSSH(r role) (connection, error) {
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
	t := &terminal{Closer: conn}
	if err := t.open(conn, c, r); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return t, nil
}

func (t *terminal) open(conn *gossh.Client, c *clientPool, r role) error {
	session, err := conn.NewSession()
	if err != nil {
		return err
	}
	t.keyboard, _ = session.StdinPipe() // the pipes fail only once a session has started
	t.screen, _ = session.StdoutPipe()
	if err := cmp.Or(session.Setenv("HOVERSHELL_MARKS", "1"), session.RequestPty("xterm-256color", c.options.Rows, c.options.Columns, nil)); err != nil {
		return err
	}
	t.opening = r.opening()
	if r.room == "" {
		return session.Shell()
	}
	return session.Start(r.command(c.game))
}

// command is empty for the menu.
func (r role) command(game sim.Game) string {
	switch {
	case r.watch:
		return "watch " + r.room
	case r.plays():
		return game.Name + " " + r.room + " --time 1h"
	}
	return ""
}

func (r role) opening() string {
	if r.room == "" {
		return "\r" // accepts the proposed name
	}
	return ""
}

func (t *terminal) press(control sim.Control) error {
	return t.send(cmp.Or(keyBytes[control.Keys[0]], control.Keys[0]))
}

func (t *terminal) send(text string) error {
	t.typing.Lock()
	defer t.typing.Unlock()
	_, err := io.WriteString(t.keyboard, text)
	return err
}

func (t *terminal) receive(c *client) error {
	buffer := make([]byte, 16<<10)
	if err := t.awaitFrame(buffer); err != nil {
		return err
	}
	for {
		n, err := t.screen.Read(buffer)
		if err != nil {
			return err
		}
		c.meter.bytes.Add(int64(n))
		c.sawFrames(bytes.Count(buffer[:n], []byte{frameMark}))
		if bytes.IndexByte(buffer[:n], inputMark) >= 0 {
			c.keyShown()
		}
	}
}

// awaitFrame returns what was said instead, if the session ends with no frame.
func (t *terminal) awaitFrame(buffer []byte) error {
	var said []byte
	if t.gotSprites != nil {
		defer t.gotSprites()
	}
	for bytes.IndexByte(said, frameMark) < 0 {
		n, err := t.screen.Read(buffer)
		said = append(said, buffer[:n]...)
		switch {
		case bytes.Contains(said, []byte("The server is full")):
			return errFull
		case err != nil:
			return fmt.Errorf("%w, after %q", err, bytes.TrimSpace(said))
		}
	}
	switch {
	case t.gotSprites != nil:
		return t.awaitSprites(said, buffer)
	case t.opening != "":
		return t.send(t.opening)
	}
	return nil
}
