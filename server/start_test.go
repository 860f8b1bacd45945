package server_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// tryToStart returns at once: with an error, or after a start and a shutdown.
func tryToStart(t *testing.T, games []sim.Game, flags ...string) error {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	args := append([]string{"--ssh", "127.0.0.1:0", "--http", "127.0.0.1:0", "--data", t.TempDir()}, flags...)
	return server.New(games...).Run(ctx, args, io.Discard, io.Discard)
}

func join(t *testing.T, h *host.Host, request *protocol.Join, own ...protocol.Action) *client.Client {
	t.Helper()
	c, err := client.Dial(t.Context(), h.WebSocket(), client.Options{Actions: own})
	if err == nil {
		t.Cleanup(func() { _ = c.Close() })
		_, err = c.Join(t.Context(), request)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestABadStartNamesTheCause(t *testing.T) {
	arena := tanks.Game().Maps[0]
	for says, flags := range map[string][]string{
		"unknown flag --colour":     {"--colour"},
		"--max-players must":        {"--max-players", "0"},
		"six months is 180d":        {"--keep", "6m"},
		"cannot be negative":        {"--drain=-1s"},
		"would admit nobody":        {"--private"},
		"--public-url must":         {"--public-url", "play.example.com"},
		"--public-ssh must":         {"--public-ssh", "play.example.com:ssh"},
		"--trusted-proxies":         {"--trusted-proxies", "nginx"},
		"not a directory":           {"--data", filepath.Join(writeFile(t, "file", ""), "data")},
		"--admin-keys: open":        {"--admin-keys", filepath.Join(t.TempDir(), "absent")},
		"keys:3: not a public key":  {"--admin-keys", writeFile(t, "keys", "# admins\n\nssh-ed25519 oops\n")},
		"typo.txt: for tanks, line": {"--maps", filepath.Dir(writeFile(t, "typo.txt", strings.Replace(arena.Text, "S", "?", 1)))},
		"name the file":             {"--maps", filepath.Dir(writeFile(t, "my map.txt", arena.Text))},
	} {
		if err := tryToStart(t, []sim.Game{tanks.Game()}, flags...); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%v: got %v, want %q", flags, err, says)
		}
	}
}

func TestABadGameStopsTheStart(t *testing.T) {
	changed := func(change func(*sim.Game)) []sim.Game {
		game := tanks.Game()
		change(&game)
		return []sim.Game{game}
	}
	for says, games := range map[string][]sim.Game{
		"no games":   nil,
		"two games":  {tanks.Game(), tanks.Game()},
		"lower-case": changed(func(g *sim.Game) { g.Name = "My Game" }),
		"TickRate":   changed(func(g *sim.Game) { g.TickRate = 0 }),
		"Seats":      changed(func(g *sim.Game) { g.Seats = 9 }),
		"Modes":      changed(func(g *sim.Game) { g.Modes = nil }),
	} {
		if err := tryToStart(t, games); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestFilesSavedOnWindowsWork(t *testing.T) {
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text+"\n\n", "\n", "\r\n") }
	key := terminal.NewKey(t)
	h := host.Start(t,
		"--admin-keys", writeFile(t, "keys", windows(key.Authorized())),
		"--maps", filepath.Dir(writeFile(t, "Yard.TXT", windows(tanks.Game().Maps[0].Text))))
	state, err := client.Await[*protocol.State](t.Context(), join(t, h, &protocol.Join{Name: "ada", Map: "yard"}))
	if err != nil || state.Map != "yard" {
		t.Errorf("playing on %q: %v", state.GetMap(), err)
	}
	if who := (terminal.SSH{Addr: h.SSH, User: "boss", Key: key}).Run(t, "who"); !strings.Contains(who.Stdout, "ada") {
		t.Errorf("who: %+v", who)
	}
}

func TestARestrictedKeyIsNoAdminAndTheServerStarts(t *testing.T) {
	backup, boss := terminal.NewKey(t), terminal.NewKey(t)
	h := host.Start(t, "--admin-keys", writeFile(t, "keys", `restrict,command="rrsync /" `+backup.Authorized()+"\n"+boss.Authorized()))
	h.WaitOutput("keys:1: skipped, as Hovershell cannot enforce restrict, command")
	for code, key := range []terminal.Key{boss, backup} {
		if who := (terminal.SSH{Addr: h.SSH, Key: key}).Run(t, "who"); who.Code != code {
			t.Errorf("who: %+v, want the status %d", who, code)
		}
	}
}

func TestVariablesSetFlagsAndTheStartSaysHowToJoin(t *testing.T) {
	t.Setenv("HOVERSHELL_PUBLIC_SSH", "play.example.com")
	t.Setenv("HOVERSHELL_MAX_PER_IP", "1")
	h := host.Start(t)
	h.WaitOutput("In a terminal:  ssh play.example.com\n")
	join(t, h, &protocol.Join{Name: "ada"})
	second, err := client.Dial(t.Context(), h.WebSocket(), client.Options{})
	if err == nil {
		defer second.Close()
		_, err = client.Await[*protocol.Joined](t.Context(), second)
	}
	if err == nil || !strings.Contains(err.Error(), "limit is 1") {
		t.Errorf("a second connection got %v", err)
	}
}
