package tournaments

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestTheExampleBotsPlayATournamentWithNoEdit(t *testing.T) {
	t.Parallel()
	need.FullRun(t, need.Compiler)
	if exec.Command("/usr/bin/python3", "-c", "import websockets").Run() != nil {
		need.Missing(t, "Python's websockets is not installed")
	}
	const examples = "../../../../docs/examples/"
	dir := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", dir, examples+"tankbot").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	h := host.StartServer(t, server.New(tanks.Game()))
	olga := person(t, h, "olga")
	run(t, olga, "tournament create cup --time 1h")
	for name, words := range map[string][]string{
		"mybot": {"/usr/bin/python3", "-u", examples + "pybot/bot.py", "tanks", "mybot"},
		"rusty": {filepath.Join(dir, "tankbot"), "-tournament", "cup"},
	} {
		output, err := os.Create(filepath.Join(dir, name))
		check(t, err)
		bot := exec.CommandContext(t.Context(), words[0], words[1:]...)
		bot.Env, bot.Stdout, bot.Stderr = append(os.Environ(), "HOVERSHELL_URL="+h.WebSocket(), "HOVERSHELL_TOURNAMENT=cup"), output, output
		check(t, bot.Start())
		t.Cleanup(func() { _, _ = bot.Wait(), output.Close() }) // it is killed as the test ends
		host.Eventually(t, name+" to print its token", func() bool {
			printed, _ := os.ReadFile(output.Name())
			return regexp.MustCompile(`token \S{16}`).Match(printed)
		})
	}
	host.Eventually(t, "both to enter", func() bool { return len(shown(t, h).Entrants) == 2 })
	run(t, olga, "tournament start cup")

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	spectator, err := client.Dial(ctx, h.WebSocket(), client.Options{})
	check(t, err)
	defer spectator.Close()
	check(t, spectator.SendJoin(&protocol.Join{Tournament: "cup", Watch: true}))
	for fired := map[uint32]bool{}; !fired[1] || !fired[2]; {
		state, err := client.Await[*protocol.State](ctx, spectator)
		check(t, err)
		for _, e := range state.Entities {
			fired[e.Seat] = fired[e.Seat] || e.Kind == "shell"
		}
	}
}
