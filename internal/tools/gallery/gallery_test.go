package gallery_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/tools/duel"
	"github.com/hovershell/hovershell/internal/tools/gallery"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

var games = []sim.Game{snakes.Game()}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// league returns the folder of one, beside which is its list.
func league(t *testing.T, rounds int) string {
	dir := t.TempDir()
	list := filepath.Join(dir, "class.csv")
	check(t, os.WriteFile(list, []byte("name,command\n<b>Ada</b> & co,easy\n=Rózsa Péter,insane\n"), 0o644))
	options := duel.Options{Game: "snakes", Entrants: list, Rounds: rounds, Patience: 1, Replays: filepath.Join(dir, "league")}
	check(t, duel.Run(t.Context(), games, options, io.Discard, io.Discard))
	return options.Replays
}

// serve returns the address that is printed.
func serve(t *testing.T, o gallery.Options) string {
	ctx, stop := context.WithCancel(t.Context())
	printed, prints := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- gallery.Serve(ctx, games, o, prints, t.Output())
		_ = prints.Close()
	}()
	t.Cleanup(func() {
		stop()
		check(t, <-ended)
	})
	line, err := bufio.NewReader(printed).ReadString('\n')
	check(t, err)
	return regexp.MustCompile(`http://127\.0\.0\.1:\S+`).FindString(line)
}

// want gets a page, under another host's name unless that is empty.
func want(t *testing.T, url, host string, status int, texts ...string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	for _, text := range append(texts, "") {
		if response.StatusCode != status || !strings.Contains(string(body), text) {
			t.Fatalf("%s gave %d, want %d with %q:\n%.3000s", url, response.StatusCode, status, text, body)
		}
	}
	return string(body)
}

func TestALeaguesFolderIsShownWithItsNamesAsText(t *testing.T) {
	dir := league(t, 2)
	url := serve(t, gallery.Options{Path: dir})
	if page := want(t, url, "", 200, "&lt;b&gt;Ada&lt;/b&gt; &amp; co", "all 2 rounds", `href="?replay=round-2"`, "</html>"); strings.Contains(page, "<b>Ada") {
		t.Error("a name became markup")
	}
	want(t, url+"table.csv", "", 200, "\r\n1,'=Rózsa Péter,2,2,")
	want(t, url+"rounds.csv", "", 200, "round-2.replay\r\n")
	want(t, url+"?replay=round-2", "localhost", 200, "main.js", "gallery/watch.js")
	want(t, url, "school.example", http.StatusForbidden)

	check(t, os.Rename(filepath.Join(dir, "round-1.replay"), filepath.Join(dir, "../outside.replay")))
	want(t, url+"?replay=../outside", "", http.StatusNotFound, "there is no replay")
	want(t, url+"api/replays/..%2Foutside", "", http.StatusNotFound)

	check(t, os.WriteFile(filepath.Join(dir, "cut.replay"), []byte("HOVERSHELL"), 0o644))
	want(t, url, "", 200, "cut.replay: this replay is cut short")
	want(t, url+"?replay=cut", "", http.StatusNotFound, "cut short")
	for i := range 200 {
		check(t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("more-%03d.replay", i)), nil, 0o644))
	}
	want(t, url, "", 200, "more-196.replay", `href="?from=200#rounds"`)
	want(t, url+"?from=200", "", 200, "more-197.replay", "more-199.replay")
}

func TestTheReplaysOfAnEarlierLeagueAreNotListed(t *testing.T) {
	dir := league(t, 1)
	for _, left := range []string{"round-2.replay", "round-01.replay"} {
		check(t, os.Link(filepath.Join(dir, "round-1.replay"), filepath.Join(dir, left)))
	}
	url := serve(t, gallery.Options{Path: dir})
	if page := want(t, url, "", 200); strings.Count(page, "?replay=") != 1 {
		t.Errorf("got %s", page)
	}
	check(t, os.Remove(filepath.Join(dir, "duel.jsonl")))
	want(t, url, "", 200, "round-1.replay", "round-2.replay", "round-01.replay")
}

func TestOneFileOfAnyNameIsPlayedAndNothingBesideIt(t *testing.T) {
	dir := league(t, 2)
	file := filepath.Join(dir, "The Final (2).replay")
	check(t, os.Rename(filepath.Join(dir, "round-1.replay"), file))
	url, id, _ := strings.Cut(serve(t, gallery.Options{Path: file}), "?replay=")
	want(t, url, "", 200, "=Rózsa Péter", "?replay="+id)
	want(t, url+"?replay=round-2", "", http.StatusNotFound)

	c, err := client.Dial(t.Context(), "ws"+strings.TrimPrefix(url, "http")+"ws", client.Options{})
	check(t, err)
	defer c.Close()
	_, err = c.Join(t.Context(), &protocol.Join{Replay: id})
	check(t, err)
	state, err := client.Await[*protocol.State](t.Context(), c)
	check(t, err)
	if state.Scores[0].Name != "<b>Ada</b> & co" || state.Scores[1].Name != "=Rózsa Péter" {
		t.Errorf("got %v", state.Scores)
	}
}

func TestWhatCannotBeShownIsRefusedAtOnce(t *testing.T) {
	dir := league(t, 1)
	for path, text := range map[string]string{
		t.TempDir():                          "has no replays",
		filepath.Join(dir, "gone"):           "no such file",
		filepath.Join(dir, "duel.jsonl"):     "not a Hovershell replay",
		filepath.Join(dir, "round-1.replay"): "is of the game snakes",
	} {
		if err := gallery.Serve(t.Context(), []sim.Game{tanks.Game()}, gallery.Options{Path: path}, io.Discard, io.Discard); !strings.Contains(fmt.Sprint(err), text) {
			t.Errorf("%s: got %v, want %q", path, err, text)
		}
	}
}
