package compat

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestTheReleasedBotPlaysOnTodaysServer(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, release string) {
		for name, library := range map[string]string{"as released": release, "compiled again": today} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				binary := build(t, library, filepath.Join(release, "docs/examples/tankbot/main.go"))
				stepped.ExpectBotToHunt(t, func(url, room string) {
					bot := exec.CommandContext(t.Context(), binary, "-url", url, "-room", room)
					bot.Stderr = t.Output()
					check(t, bot.Start())
					t.Cleanup(func() { _ = bot.Wait() }) // it is killed as the test ends
				})
				var log strings.Builder
				duel := []string{"duel", "tanks", binary + " -url $HOVERSHELL_URL", "easy", "--rounds", "1", "--time", "2s", "--patience", "1m"}
				check(t, server.New(tanks.Game()).Run(t.Context(), duel, &log, &log))
				// The first release's bot does not answer each tick, so it plays in real time.
				inRealTime := strings.Contains(log.String(), "did not answer 59 ticks")
				if inRealTime != (filepath.Base(release) == firstRelease) || !inRealTime && strings.Contains(log.String(), "did not answer") || strings.Contains(log.String(), "forfeit") {
					t.Errorf("it did not play a duel as it used to:\n%s", &log)
				}
			})
		}
	})
}

func TestAGameFromTheReleasedInitPlaysOnTodaysEngine(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, release string) {
		dir := filepath.Join(t.TempDir(), "gems")
		run(t, ".", build(t, release, "./cmd/hovershell"), "init", dir, "--engine", release)

		// Its author moves to the new engine. The sums spare Go from looking them up.
		run(t, dir, "go", "mod", "edit", "-replace", module+"="+absolute(t, today))
		check(t, os.WriteFile(filepath.Join(dir, "go.sum"), []byte(read(t, dir, "go.sum")+read(t, today, "go.sum")), 0o644))
		if report := run(t, dir, "go", "test", "-mod=mod", "-v", "./..."); !strings.Contains(report, "--- PASS: TestConformance") {
			t.Fatalf("the conformance suite did not run:\n%s", report)
		}
		server := host.Spawn(t, build(t, dir, "."))

		ada := terminal.SSH{Addr: server.SSH, User: "ada", Key: terminal.NewKey(t)}.Open(t, "gems", "duel", "--bots", "off", "--seats", "2")
		ada.WaitFor("ada", "duel")
		bob := dial(t, server)
		_, err := bob.Join(patiently(t), &protocol.Join{Name: "bob", Room: "duel"})
		check(t, err)
		ada.WaitFor("bob")

		// Each heads for the far wall, since a start may be against the near one.
		anywhere := func(*protocol.Score) bool { return true }
		adaAt, bobAt := awaitScore(t, bob, "ada", anywhere), awaitScore(t, bob, "bob", anywhere)
		ada.Type(map[bool]string{true: terminal.Right, false: terminal.Left}[adaAt.X < 24])
		check(t, bob.SendInput(&protocol.Input{MoveY: map[bool]int32{true: 1, false: -1}[bobAt.Y < 16]}))
		awaitScore(t, bob, "ada", func(now *protocol.Score) bool { return now.X != adaAt.X })
		awaitScore(t, bob, "bob", func(now *protocol.Score) bool { return now.Y != bobAt.Y })

		// The game's own message reaches its handler, through code that the release generated.
		socket, response, err := websocket.DefaultDialer.Dial(server.WebSocket(), nil)
		check(t, err)
		defer response.Body.Close()
		defer socket.Close()
		for _, message := range []string{`{"action":"Join","name":"cyd","room":"duel","watch":true}`, `{"action":"Wave"}`} {
			check(t, socket.WriteMessage(websocket.TextMessage, []byte(message)))
		}
		ada.WaitFor("cyd waves")
	})
}

func patiently(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func dial(t *testing.T, server *host.Host) *client.Client {
	t.Helper()
	c, err := client.Dial(patiently(t), server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// awaitScore returns a player's score from the first state of play in which it suits.
func awaitScore(t *testing.T, c *client.Client, name string, suits func(*protocol.Score) bool) *protocol.Score {
	t.Helper()
	for ctx := patiently(t); ; {
		state, err := client.Await[*protocol.State](ctx, c)
		check(t, err)
		i := slices.IndexFunc(state.Scores, func(s *protocol.Score) bool { return s.Name == name })
		if state.Phase == "playing" && i >= 0 && suits(state.Scores[i]) {
			return state.Scores[i]
		}
	}
}
