package hosting

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// pinHostKey learns a server's host key, and returns options that insist on it.
func pinHostKey(t *testing.T, client terminal.SSH) []string {
	known := []string{"-o", "HostKeyAlias=game", "-o", "UserKnownHostsFile=" + filepath.Join(t.TempDir(), "known_hosts")}
	client.Options = known
	client.Run(t, "help")
	return append(known, "-o", "StrictHostKeyChecking=yes")
}

// playARound has one account play a short round to its end.
func (s *server) playARound(name string) *socket {
	player := visitor{}.join(s.t, "ws://"+s.http+"/ws", message{"name": name, "room": "quick", "seconds": 2})
	s.until("the round was stored", func() bool { return s.query(`SELECT count(*) FROM match_results WHERE name = '`+name+`'`) != "0" })
	return player
}

func TestMovingAServerByTheDocs(t *testing.T) {
	t.Parallel()
	old, moved := newServer(t).start(), newServer(t)
	ada := old.player("ada")
	ada.Open(t, "tanks").WaitFor("ada")
	ada.Options = pinHostKey(t, ada)
	bob := old.playARound("bob")

	steps := regexp.MustCompile("(?s)## Moving a server.*?```sh\n(.*?)```").FindStringSubmatch(source(t, "docs/operations.md"))[1]
	run(t, t.TempDir(), []string{"OLD=" + filepath.Join(old.dir, "data"), "NEW=" + filepath.Join(moved.dir, "data"),
		"PATH=" + buildDir + ":" + os.Getenv("PATH")}, "sh", "-e", "-c", steps)
	bob.send("Say", message{"text": "still here"})
	bob.awaitText("Said", "still here")
	old.stop()
	check(t, os.RemoveAll(filepath.Join(old.dir, "data")))

	moved.start()
	ada.Addr = moved.ssh
	expect(t, ada.Run(t, "stats", "--json").Stdout, `"name": "ada"`)
	expect(t, ada.Run(t, "stats", "bob", "--json").Stdout, `"games_played": 1`)
	if back := (visitor{}).join(t, "ws://"+moved.http+"/ws", message{"token": bob.joined["token"]}); back.joined["name"] != "bob" {
		t.Errorf("bob's token gave %v", back.joined)
	}
	ada.Addr = newServer(t).start().ssh
	expectRefused(t, ada, "help", "Host key verification failed")
}

func TestKeepPrunesOldDetailAndLeavesTotals(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	visitor{}.ask(t, "ws://"+s.http+"/ws", "Hello", message{"name": "unused"}).awaitText("Welcome", "unused")
	s.playARound("bob")
	s.stop()
	totals := s.query(`SELECT name, games_played, wins, kills, deaths, rating FROM player_stats`)
	s.query(`UPDATE players SET last_seen = last_seen - 172800; UPDATE matches SET ended = ended - 172800; UPDATE kills SET time = time - 172800`)
	s.start("--keep", "1d")
	s.until("it had pruned", func() bool {
		return s.query(`SELECT group_concat(name), (SELECT count(*) FROM match_results), (SELECT count(*) FROM kill_log) FROM players`) == "bob|0|0"
	})
	expect(t, s.query(`SELECT name, games_played, wins, kills, deaths, rating FROM player_stats`), "bob|", totals)
}

func TestSIGTERMWarnsLetsTheRoundEndAndBrowsersComeBack(t *testing.T) {
	t.Parallel()
	s := newServer(t).start("--drain", "2m")
	page := browser.Open(t, "http://"+s.http+"/?game=tanks&room=duel&bots=off&seats=2&seconds=15", browser.Options{NoWebGL: true})
	page.ExpectError("ERR_CONNECTION_REFUSED")
	page.SignUp("bob")
	term := s.player("ada").Open(t, "tanks", "duel")
	page.WaitVisible(`#match[data-phase=playing]`)

	s.signal(syscall.SIGTERM)
	term.WaitFor("shuts down")
	page.WaitText("body", "shuts down")
	term.ExitCode()
	expect(t, term.Screen(), "shutting down")
	if code := s.exitCode(); code != 0 {
		t.Errorf("the server exited with %d", code)
	}
	expect(t, s.query(`SELECT name, finished FROM match_results ORDER BY name`), "ada|1\nbob|1")

	s.start()
	s.until("the browser was back in its room", func() bool {
		return regexp.MustCompile(`bob.*duel`).MatchString(s.admin("who"))
	})
}

func TestARoundThatOutlastsTheDrainIsPaused(t *testing.T) {
	t.Parallel()
	s := newServer(t).start("--drain", "1s")
	bob := visitor{}.join(t, "ws://"+s.http+"/ws", message{"name": "bob"})
	bob.awaitText("TanksState", "playing")
	s.signal(syscall.SIGTERM)
	bob.awaitText("Notice", "shutdown")
	bob.awaitText("Bye", "The round is paused")
	s.exitCode()
	if stored := s.query(`SELECT name FROM match_results`); stored != "" {
		t.Errorf("the round has a result for %s", stored)
	}
	s.start().player("ada").Open(t, "watch", "tanks-1").WaitFor("Paused", "bob")
}

func TestARoundGoesOnAfterKill9AndItsKillsAgreeWithItsResult(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	ada := s.player("ada")
	term := ada.Open(t, "tanks", "den", "--bots", "insane", "--bot-count", "7", "--time", "15s")
	s.until("a kill was stored", func() bool { return s.query(`SELECT count(*) > 0 FROM kills`) == "1" })
	s.signal(syscall.SIGKILL)
	term.ExitCode()
	match := s.query(`SELECT min(match_id) FROM kills`)

	s.start().player("bob").Open(t, "watch", "den").WaitFor("Paused", "ada")
	ada.Open(t, "tanks", "den").WaitFor("ada")
	s.until("the round had ended", func() bool { return s.query(`SELECT count(*) > 0 FROM matches`) == "1" })
	expect(t, s.query(`SELECT id, finished, (SELECT count(*) FROM kills WHERE match_id = id) = (SELECT sum(deaths) FROM entries WHERE match_id = id) FROM matches`), match+"|1|1")
}

func TestMetricsAndProfilesAreServedOnTheirOwnAddress(t *testing.T) {
	t.Parallel()
	address := host.FreeAddress(t)
	s := newServer(t).start("--metrics", address)
	s.expectMatch()
	scrape := visitor{}.get(t, "http://"+address+"/metrics")
	expect(t, scrape, `hovershell_connections{via="ssh"} 1`, `hovershell_connections{via="web"} 1`, `hovershell_players{game="tanks"} 2`,
		`hovershell_rooms{game="tanks"} 1`, `hovershell_spectators{game="tanks"} 0`, "hovershell_database_writable 1", "go_goroutines")
	if idle := regexp.MustCompile(`(?m)^hovershell_\w+_(count|total) 0$`).FindString(scrape); idle != "" {
		t.Errorf("during a match, %s", idle)
	}
	page := source(t, "docs/monitoring.md")
	served := regexp.MustCompile(`# TYPE (hovershell_\w+)`).FindAllStringSubmatch(scrape, -1)
	for _, metric := range served {
		expect(t, page, "| `"+metric[1]+"` |")
	}
	if listed := strings.Count(page, "| `hovershell_"); listed != len(served) {
		t.Errorf("the docs list %d metrics, and the server has %d", listed, len(served))
	}
	expect(t, visitor{}.get(t, "http://"+address+"/debug/pprof/goroutine?debug=1"), "play/engine")
	expect(t, visitor{}.get(t, "http://"+address+"/debug/pprof/trace?seconds=1"), " trace\x00")
	for _, path := range []string{"/metrics", "/debug/pprof/"} {
		if status, _ := (visitor{}).fetch(t, "http://"+s.http+path); status != http.StatusNotFound {
			t.Errorf("the public port answers %s with %d", path, status)
		}
	}
}
