package together

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/test/firstshot"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
)

func TestBothClientsPlayForOneDailyBoard(t *testing.T) {
	t.Parallel()
	game := firstshot.Game("press", nil)
	game.TickRate, game.FillTo = 2, 1
	game.Modes = append(game.Modes, sim.Mode{Name: "drill", Goal: "Press today.", Cooperative: true, Daily: true})
	server := host.StartServer(t, server.New(game))
	ada := sshUser(t, server, "ada")
	term := ada.Open(t, "press --mode drill --seats 1")
	term.WaitFor("press drill", "ada")
	term.Type(" ")
	term.WaitFor("Daily board: #1 of 1.", "Not rated: this mode has no rivals.")
	day := server.Count("select max(day) from bests")

	page := webUser(t, server, "grace", "game=press")
	page.Click("#open-menu")
	page.Click("#menu-leave")
	page.Click("nav a[href='#/daily']")
	page.WaitText("#daily", "Daily drill", "Press today.", "Today, ")
	page.Click("#daily-alone")
	page.WaitText("#where", "drill")
	page.Press("Space")
	page.WaitText("#rating-note", "Your best today! Daily board: #", "Not rated: this mode has no rivals.")
	if server.Count("select max(day) from bests") != day {
		t.Skip("the day changed between the two runs")
	}
	page.Click("#open-menu")
	page.Click("#menu-leave")
	page.Click("nav a[href='#/daily']")
	page.WaitText("#daily-runs", "you are #2 of 2", "1ada7", "2grace7")
	page.Click("#daily-runs .pager button")
	page.WaitText("#daily-runs", "Nobody is on this board.")

	var bySSH, byHTTP stats.Board
	_, body := get(t, server.URL("/api/daily?limit=1&player=grace"))
	if json.Unmarshal([]byte(ada.Run(t, "daily --json").Stdout), &bySSH) != nil || len(bySSH.Runs) != 2 || bySSH.Own.Rank != 1 ||
		json.Unmarshal([]byte(body), &byHTTP) != nil || len(byHTTP.Runs) != 1 || *byHTTP.Own != bySSH.Runs[1] {
		t.Errorf("ssh gives %+v, and HTTP %s", bySSH, body)
	}
	if text := ada.Run(t, "daily PRESS --day "+bySSH.Day).Stdout; !strings.Contains(text, "2  grace  7") || !strings.Contains(text, "press --mode drill") {
		t.Errorf("daily prints\n%s", text)
	}
	for query, says := range map[string]string{"day=friday": "a date such as", "mode=duel": "duel has no daily board", "game=chess": "Choose from", "limit=101": "1 to 100"} {
		if status, body := get(t, server.URL("/api/daily?"+query)); status < 400 || !strings.Contains(body, says) {
			t.Errorf("%s: %d %s", query, status, body)
		}
	}
}

func get(t *testing.T, url string) (status int, body string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}
