package ssh

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// A client that sends all the time is read once a tick, and its replies are held.
func TestABusyPlayerChangesKeysAsksAndQuits(t *testing.T) {
	t.Parallel()
	conn, err := gossh.Dial("tcp", host.Start(t).SSH, &gossh.ClientConfig{
		Config: gossh.Config{RekeyThreshold: 4 << 10}, User: "ada", HostKeyCallback: gossh.InsecureIgnoreHostKey(),
		Auth: []gossh.AuthMethod{gossh.PublicKeys(terminal.NewKey(t).Signer)},
	})
	check(t, err)
	defer conn.Close()
	defer time.AfterFunc(time.Minute, func() { _ = conn.Close() }).Stop()
	game, err := conn.NewSession()
	check(t, err)
	keyboard, _ := game.StdinPipe()
	output, _ := game.StdoutPipe()
	check(t, game.Setenv("HOVERSHELL_MARKS", "1"))
	check(t, game.RequestPty("xterm-256color", 24, 80, nil))
	check(t, game.Start(fight))

	screen := bufio.NewReader(output)
	_, err = screen.ReadString(0)
	check(t, err)
	for turn := range 60 {
		_, err = io.WriteString(keyboard, "wasd"[turn%4:][:1])
		check(t, err)
		_, _, err = conn.SendRequest("anyone-there", true, nil)
		check(t, err)
		_, err = screen.ReadString('\x7f') // the frame that shows the key
		check(t, err)
	}
	second, err := conn.NewSession()
	check(t, err)
	if rooms, err := second.Output("rooms"); err != nil {
		t.Errorf("a second session: %v, %s", err, rooms)
	}
	_, err = io.WriteString(keyboard, terminal.CtrlC)
	check(t, err)
	if rest, _ := io.ReadAll(screen); !strings.Contains(string(rest), "Thanks for playing.") {
		t.Errorf("the session ended with %q", rest)
	}
}
