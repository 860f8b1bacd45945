package pybot_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// python returns one that has websockets. Debian's may not be the first on the path.
func python(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(name, "-c", "import websockets").Run() == nil {
			return name
		}
	}
	need.Missing(t, "Python's websockets is not installed")
	return ""
}

func TestItIsUnderSixtyLines(t *testing.T) {
	source, err := os.ReadFile("bot.py")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 60 {
		t.Errorf("%d lines, error %v", lines, err)
	}
}

func TestItBeatsTheEasyBotInBothGames(t *testing.T) {
	t.Parallel()
	need.FullRun(t, need.Rounds)
	for _, game := range []string{"tanks", "snakes"} {
		var out bytes.Buffer
		args := []string{"duel", game, python(t) + " bot.py", "easy", "--rounds", "4", "--time", "45s", "--patience", "1m", "--json"}
		if err := server.New(tanks.Game(), snakes.Game()).Run(t.Context(), args, &out, t.Output()); err != nil {
			t.Fatal(err)
		}
		var report struct {
			Players []struct{ Wins, Forfeits int }
		}
		if err := json.Unmarshal(out.Bytes(), &report); err != nil || report.Players[0].Wins < 3 || report.Players[0].Forfeits > 0 {
			t.Errorf("%v\n%s", err, &out)
		}
	}
}

func TestItPlaysOnALiveServersLadder(t *testing.T) {
	t.Parallel()
	need.FullRun(t, need.Clock)
	bot, url := exec.CommandContext(t.Context(), python(t), "bot.py", "snakes"), host.Start(t).WebSocket()
	bot.Env, bot.Stderr = append(os.Environ(), "HOVERSHELL_URL="+url), t.Output()
	seen := stepped.SeatTarget(t, url, &protocol.Join{Name: "rusty", Game: "snakes", Bot: true})
	if err := bot.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bot.Wait() }) // it is killed as the test ends
	host.Eventually(t, "the bot to eat an apple", func() bool {
		return slices.ContainsFunc(seen().GetScores(), func(s *protocol.Score) bool { return s.Name == "pybot" && s.Bot && s.Points > 0 })
	})
}
