package ssh

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

const (
	// alone starts a match at once, with nobody to get in the way.
	alone = "tanks solo --bots off --seats 1"
	// seated is on the screen of someone who has a tank.
	seated = "WASD drive"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func person(t testing.TB, h *host.Host, name string) terminal.SSH {
	return terminal.SSH{Addr: h.SSH, User: name, Key: terminal.NewKey(t)}
}

func fingerprint(s terminal.SSH) string { return gossh.FingerprintSHA256(s.Key.Signer.PublicKey()) }

func keyFile(t testing.TB, key terminal.Key) string {
	path := filepath.Join(t.TempDir(), "keys")
	check(t, os.WriteFile(path, []byte(key.Authorized()), 0o600))
	return path
}

func startWithAdmin(t testing.TB, flags ...string) (*host.Host, terminal.SSH) {
	key := terminal.NewKey(t)
	h := host.Start(t, append(flags, "--admin-keys", keyFile(t, key))...)
	return h, terminal.SSH{Addr: h.SSH, User: "boss", Key: key}
}

func play(t testing.TB, s terminal.SSH, line string) *terminal.Terminal {
	t.Helper()
	term := s.Open(t, line)
	term.WaitFor(seated)
	return term
}

// expect wants the texts on stdout after a success, and on stderr otherwise.
func expect(t testing.TB, result terminal.Result, code int, texts ...string) {
	t.Helper()
	output := result.Stdout
	if code != 0 {
		output = result.Stderr
	}
	for _, text := range append(texts, "") {
		if result.Code != code || !strings.Contains(output, text) {
			t.Fatalf("want exit code %d and %q, got %+v", code, texts, result)
		}
	}
}

func decode[T any](t testing.TB, s terminal.SSH, line string) (value T) {
	t.Helper()
	result := s.Run(t, line, "--json")
	expect(t, result, 0)
	check(t, json.Unmarshal([]byte(result.Stdout), &value))
	return value
}

func connection(t testing.TB, admin terminal.SSH, name string) stats.Connection {
	t.Helper()
	for _, c := range decode[[]stats.Connection](t, admin, "who") {
		if c.Name == name {
			return c
		}
	}
	return stats.Connection{}
}

// ownTank finds the player's marker.
func ownTank(screen string) (image.Point, bool) {
	for y, line := range strings.Split(screen, "\n") {
		if before, _, found := strings.Cut(line, "@"); found {
			return image.Pt(ansi.StringWidth(before), y), true
		}
	}
	return image.Point{}, false
}

// drive steers along the row towards the middle, and waits to see the tank move.
func drive(term *terminal.Terminal) {
	var start image.Point
	term.WaitUntil("the player's tank", func(screen string) (found bool) {
		start, found = ownTank(screen)
		return found
	})
	key, sign := "d", 1
	if start.X > 30 {
		key, sign = "a", -1
	}
	term.WaitUntil("the tank to move", func(screen string) bool {
		term.Type(key) // as a held key repeats
		now, found := ownTank(screen)
		return found && (now.X-start.X)*sign > 0
	})
}

func say(term *terminal.Terminal, line string) { term.Type(terminal.Enter + line + terminal.Enter) }

func expectRestored(t *testing.T, term *terminal.Terminal, code int, reason string) {
	t.Helper()
	if got := term.ExitCode(); got != code {
		t.Errorf("exit code %d, want %d", got, code)
	}
	term.WaitFor(reason)
	term.WaitGone(seated)
	for mode, want := range map[ansi.Mode]bool{
		ansi.ModeAltScreenSaveCursor: false, ansi.ModeBracketedPaste: false, ansi.ModeFocusEvent: false,
		ansi.ModeMouseAnyEvent: false, ansi.ModeMouseExtSgr: false, ansi.ModeTextCursorEnable: true, ansi.ModeAutoWrap: true,
	} {
		if term.ModeSet(mode) != want {
			t.Errorf("mode %v is left at %v", mode, !want)
		}
	}
	if pushed, popped := strings.Count(term.Raw(), "\x1b[>"), strings.Count(term.Raw(), "\x1b[<"); pushed != popped {
		t.Errorf("keyboard modes were pushed %d times and popped %d times", pushed, popped)
	}
}

// expectPlainRefusal wants text alone: no mode, and no query whose reply would
// land in the player's shell.
func expectPlainRefusal(t *testing.T, term *terminal.Terminal, code int, why string) {
	t.Helper()
	if got, raw := term.ExitCode(), term.Raw(); got != code || strings.Contains(raw, "\x1b") || !strings.Contains(raw, why) {
		t.Errorf("want exit code %d and a plain %q, got %d and %q", code, why, got, raw)
	}
}

// shortDir is for sockets, whose paths are limited.
func shortDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "ssh")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
