package duel_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/tools/duel"
)

func TestABrokenBotForfeitsAndIsToldWhy(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		command string
		want    []string
	}{
		"no such command": {"hard", []string{"exited with status 127 before it joined", "A bot is easy, normal, insane or a command."}},
		"a signal":        {"kill -s KILL $$", []string{"died of signal 9 (killed) before it joined"}},
		"much output":     {"seq 100000; false", []string{"status 1 before it joined\n    99993\n", "100000\n"}},
		"another game":    {bot("lost"), []string{`asked to play "chess", and the duel is of tanks`}},
		"a bad name":      {bot("unnamed"), []string{"The last error that it caused: ", "2 to 16 characters"}},
		"a crash":         {bot("crash"), []string{"connection closed at tick 20, and it exited with status 3\n    out of cheese"}},
		"leaving":         {bot("leave"), []string{"it left at tick 20"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantForfeit(t, duel.Options{Rounds: 2}, c.command, c.want...)
		})
	}
}

func TestASilentBotForfeits(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Parallel()
	for command, want := range map[string]string{
		"sleep 1000": "did not connect to $HOVERSHELL_URL within 4s (see --patience)",
		bot("shy"):   "connected, but did not join within 4s",
		bot("deaf"):  "hung: it neither read nor sent anything for 4s",
		bot("hang"):  "hung: it sent no input for 4s",
		bot("stall"): "hung: it sent no input for 4s",
		bot("mute"):  "hung: it left a question unanswered for 4s",
	} {
		t.Run(command[strings.LastIndex(command, " ")+1:], func(t *testing.T) {
			t.Parallel()
			options := duel.Options{Rounds: 1, Patience: 4 * time.Second}
			if command == bot("mute") {
				options.Game = "parlour"
			}
			wantForfeit(t, options, command, want)
		})
	}
}

func wantForfeit(t *testing.T, options duel.Options, command string, words ...string) {
	t.Helper()
	r := play(t, options, command, "easy")
	if broken, easy := r.Players[0], r.Players[1]; broken.Forfeits != options.Rounds || broken.Losses != options.Rounds || easy.Wins != options.Rounds {
		t.Errorf("got %+v", r)
	}
	wantText(t, r.log, append(words, "round 1: "+command+" forfeits: ")...)
}

func TestNobodyWinsWhenBothForfeit(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"false", bot("crash")} {
		if r := play(t, duel.Options{}, command, command); r.Draws != 0 || r.Players[0].Losses != 1 || r.Players[1].Losses != 1 {
			t.Errorf("got %+v", r)
		}
	}
}

func TestABotThatNeverWorksIsGivenUp(t *testing.T) {
	t.Parallel()
	r := play(t, duel.Options{Rounds: 50, Jobs: 1, Patience: 10 * time.Millisecond, Verbose: true}, "sleep 1000", "easy")
	if r.Players[1].Wins != 50 || strings.Count(r.log, "did not connect") != 3 {
		t.Errorf("got %+v", r)
	}
}

// leaveChildren returns commands that start children in the background, and a
// check that they have all ended.
func leaveChildren(t *testing.T, ways ...string) (commands string, started, ended func() bool) {
	file := filepath.Join(t.TempDir(), "pids")
	for _, way := range ways {
		commands += fmt.Sprintf(`%s sh -c 'trap "" TERM HUP; echo $$ >> %s; exec sleep 100' & `, way, file)
	}
	commands += fmt.Sprintf(`until [ "$(cat %s | wc -l)" -eq %d ]; do sleep 0.01; done 2>/dev/null; `, file, len(ways))
	pids := func() []string {
		data, _ := os.ReadFile(file)
		return strings.Fields(string(data))
	}
	started = func() bool { return len(pids()) == len(ways) }
	return commands, started, func() bool {
		for _, pid := range pids() {
			if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
				return false
			}
		}
		return started()
	}
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	t.Parallel()
	need.Program(t, "setsid")
	for name, c := range map[string]struct {
		ways []string
		then string
	}{
		"after a crash":          {[]string{"", "timeout 100"}, bot("crash")},
		"after a whole round":    {[]string{"", "timeout 100"}, bot("prompt")},
		"of a bot that stays on": {[]string{"", "timeout 100", "setsid"}, bot("prompt") + "; wait"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			commands, _, ended := leaveChildren(t, c.ways...)
			play(t, duel.Options{Settings: set("time", "1s")}, commands+c.then, "easy")
			host.Eventually(t, "the bot's children to end", ended)
		})
	}
}

func TestNoProcessOutlivesADuelThatIsKilled(t *testing.T) {
	t.Parallel()
	need.Program(t, "setsid") // for /proc
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		commands, started, ended := leaveChildren(t, "")
		command := exec.Command(os.Args[0], "duel", "tanks", commands+bot("released"), "easy", "--rounds", "1", "--patience", "1m")
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		host.Eventually(t, "the bot to start", started)
		if err := command.Process.Signal(signal); err != nil || command.Wait() == nil {
			t.Errorf("the duel did not fail on %v: %v", signal, err)
		}
		host.Eventually(t, "the bot's children to end", ended)
	}
}
