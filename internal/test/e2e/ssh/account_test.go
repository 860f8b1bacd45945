package ssh

import (
	"encoding/json"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// veteran returns a player who has one round stored, and has gone.
func veteran(t *testing.T, h *host.Host, name string) terminal.SSH {
	t.Helper()
	player := person(t, h, name)
	term := player.Open(t, "tanks", name, "--bots off --seats 1 --time 1s")
	term.WaitFor("Results")
	term.Type(terminal.CtrlC)
	term.ExitCode()
	host.Eventually(t, "the round to be stored", func() bool { return roundsOf(h, name) > 0 })
	return player
}

func roundsOf(h *host.Host, name string) int {
	return h.Count("SELECT sum(games_played) FROM player_stats WHERE name = ?", name)
}

func TestAPlayerMergesDownloadsAndErasesByCommand(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	ada, spare := veteran(t, h, "ada"), veteran(t, h, "spare")
	for _, line := range []string{"export", "erase ada"} {
		expect(t, person(t, h, "ada").Run(t, line), 1, "has no account here")
	}

	code := linkCode(t, ada)
	expect(t, spare.Run(t, "link", code), 1, "only way into spare", "add --merge")
	expect(t, spare.Run(t, "help"), 0, "Your account: spare")
	rounds := roundsOf(h, "ada") + roundsOf(h, "spare")
	expect(t, spare.Run(t, "link", code, "--merge"), 0, "now plays as ada")
	expect(t, ada.Run(t, "stats spare"), 1, "no player named")

	var data struct {
		Name    string
		Devices []struct{ Fingerprint string }
		Matches []struct{ Room string }
	}
	download := spare.Run(t, "export")
	expect(t, download, 0, fingerprint(ada), fingerprint(spare))
	check(t, json.Unmarshal([]byte(download.Stdout), &data))
	if data.Name != "ada" || len(data.Devices) != 2 || len(data.Matches) != rounds || roundsOf(h, "ada") != rounds {
		t.Errorf("after %d rounds, the download is %+v", rounds, data)
	}

	playing := play(t, spare, alone)
	expect(t, ada.Run(t, "erase spare"), 1, "Nothing was deleted")
	expect(t, ada.Run(t, "erase ada"), 0, "Deleted ada.")
	playing.WaitFor("deleted")
	expect(t, spare.Run(t, "export"), 1, "has no account here")
	if left := h.Count("SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM devices)"); left != 0 {
		t.Errorf("%d accounts and devices are left", left)
	}
}
