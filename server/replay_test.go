package server_test

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/tanks"
)

const sampleReplay = "../internal/replay/recording/testdata/tanks-ffa.replay"

func replay(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	err := server.New(tanks.Game()).Run(t.Context(), append([]string{"replay"}, args...), &out, io.Discard)
	return out.String(), err
}

func TestReplayPrintsTheResultOrSaysWhyNot(t *testing.T) {
	var summary struct {
		Game    string
		Players []struct{ Won bool }
	}
	if out, err := replay(t, sampleReplay, "--json"); err != nil || json.Unmarshal([]byte(out), &summary) != nil || summary.Game != "tanks" || !summary.Players[0].Won {
		t.Errorf("it printed %s, %v", out, err)
	}
	for want, args := range map[string][]string{
		"needs a terminal":       {sampleReplay},
		"can't be used together": {sampleReplay, "--json", "--cast"},
		"such as 1:23":           {sampleReplay, "--at", "soon"},
		"doc.go: this is not a":  {"doc.go", "--json"},
	} {
		if _, err := replay(t, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v, want %s", args, err, want)
		}
	}
}

func TestAsciinemaPlaysACast(t *testing.T) {
	asciinema, path := need.Program(t, "asciinema"), filepath.Join(t.TempDir(), "round.cast")
	cast, err := replay(t, sampleReplay, "--cast", "--at", "0:15")
	if err == nil {
		err = os.WriteFile(path, []byte(cast), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	term := terminal.Start(t, terminal.Window{}, "env", "LC_ALL=C.UTF-8", "ASCIINEMA_CONFIG_HOME="+t.TempDir(), asciinema, "play", "--speed", "20", path)
	term.WaitFor("Results", "player0-3 [bot] wins!")
	if term.ExitCode() != 0 {
		t.Errorf("it left:\n%s", term.Screen())
	}
}

func TestWithNoSpaceForReplaysNoneIsRecordedAndTheFilesStay(t *testing.T) {
	sample, err := os.ReadFile(sampleReplay)
	data := t.TempDir()
	path := filepath.Join(data, "replays", "old.replay")
	if err = errors.Join(err, os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, sample, 0o600)); err != nil {
		t.Fatal(err)
	}
	if err := server.New(tanks.Game()).Run(t.Context(), []string{"--data", data, "--replays", "1"}, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "500MB") {
		t.Errorf("a size with no unit gave %v", err)
	}
	h := host.Start(t, "--data", data, "--replays", "0")
	term := terminal.SSH{Addr: h.SSH, User: "ada", Key: terminal.NewKey(t)}.Open(t, "tanks", "den", "--time", "1s")
	term.WaitFor("Results")
	host.Eventually(t, "the result", func() bool { return h.Count("SELECT count(*) FROM match_results WHERE replay IS NULL") > 0 })
	if strings.Contains(term.Screen(), "replay") {
		t.Errorf("the results offer a replay:\n%s", term.Screen())
	}
	h.Stop()
	if left, err := os.ReadDir(filepath.Dir(path)); err != nil || len(left) != 1 || left[0].Name() != "old.replay" {
		t.Errorf("the folder has %v, %v", left, err)
	}
}
