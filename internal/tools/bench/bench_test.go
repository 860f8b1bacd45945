package bench_test

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/tools/bench"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/tanks"
)

// The command starts its own program as the server and the floor. Here that
// program is the test.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		if os.Getenv(unsynced) != "" {
			leaveCommitsUnsynced()
		}
		server.New(tanks.Game()).Main()
		return
	}
	m.Run()
}

func run(t testing.TB, flags ...string) (string, error) {
	var out strings.Builder
	err := server.New(tanks.Game()).Run(t.Context(), append([]string{"bench"}, flags...), &out, io.Discard)
	return out.String(), err
}

// No figure is compared with a target: that is for the command's reader.
func TestEveryKindOfClientIsMeasured(t *testing.T) {
	need.FullRun(t, need.Clock)
	for _, via := range []string{"ssh", "openssh", "deltas", "protobuf", "plain"} {
		t.Run(via, func(t *testing.T) {
			t.Parallel()
			if via == "openssh" {
				need.Program(t, "ssh")
			}
			out, err := run(t, "--via", via, "--players", "4", "--spectators", "1", "--idle", "1", "--time", "3s", "--json")
			var report bench.Report
			if err == nil {
				err = json.Unmarshal([]byte(out), &report)
			}
			if err != nil {
				t.Fatal(err)
			}
			s, floor := report.Server, report.Floor
			if report.Clients != 6 || min(s.BytesATick, s.FramesASecond, s.KeyP99, s.TickLateP99, s.MemoryMB, s.CPUPercent, s.SpectatorFrames, floor.FramesASecond) <= 0 {
				t.Errorf("a figure is missing: %s", out)
			}
			if strings.Contains(report.Load, "OpenSSH_") != (via == "openssh") {
				t.Errorf("the load is described as %q", report.Load)
			}
		})
	}
}

func TestTerminalsChatInTheLobby(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Parallel()
	out, err := run(t, "--players", "0", "--idle", "4", "--chat", "2", "--time", "2s", "--json")
	var report bench.Report
	if err == nil {
		err = json.Unmarshal([]byte(out), &report)
	}
	if err != nil || report.Server.BytesATick <= 0 || !strings.Contains(report.Load, "4 in the lobby") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestAnEmptyServerGivesATableAndAProfile(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Parallel()
	profile := filepath.Join(t.TempDir(), "cpu.prof")
	out, err := run(t, "--players", "0", "--time", "1s", "--profile", profile)
	if _, missing := os.Stat(profile); err != nil || missing != nil || !strings.Contains(out, "CPU, % of a core") || strings.Contains(out, "NaN") {
		t.Errorf("%v, %v\n%s", err, missing, out)
	}
}

func TestLoadIsBounded(t *testing.T) {
	for _, flag := range []string{"--players=5001", "--time=1h", "--room-size=9", "--keys=99", "--edges=9", "--edges=2", "--chat=5", "--runs=99"} {
		if _, err := run(t, flag); err == nil || !strings.Contains(err.Error(), strings.Split(flag, "=")[0]) {
			t.Errorf("%s: got %v", flag, err)
		}
	}
}
