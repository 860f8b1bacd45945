package ssh

import (
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
)

func fetch(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return string(body)
}

func TestLinksUnfoldAndAReplayIsSavedAsAGIF(t *testing.T) {
	t.Parallel()
	h := host.Start(t, "--name", "Den")
	ada := person(t, h, "ada")
	ada.Open(t, "snakes --time 1s").WaitFor("snakes-1")
	expect(t, ada.Run(t, "tournament create cup"), 0)
	expect(t, ada.Run(t, "tournament create secret --unlisted"), 0)
	host.Eventually(t, "a replay", func() bool { return h.Count(`SELECT count(replay) FROM match_results`) > 0 })
	id := decode[[]struct{ ID string }](t, ada, "replays")[0].ID
	for query, want := range map[string]string{
		"?room=snakes-1": "Join snakes-1 · Den", "?tournament=cup": "Tournament cup · Den", "?bracket=cup": "Open, 0 entrants", "?player=ada": "Snakes: rating", "?replay=" + id: "A replay of snakes race",
	} {
		// The page does not wait long for a node that is slow to answer.
		host.Eventually(t, query+" to unfold", func() bool { return strings.Contains(fetch(t, h.URL("/"+query)), want) })
		if _, err := png.Decode(strings.NewReader(fetch(t, h.URL("/preview.png"+query)))); err != nil {
			t.Errorf("the picture of %s: %v", query, err)
		}
	}
	for _, query := range []string{"?tournament=secret", "?room=secret.1&watch"} {
		if fetch(t, h.URL("/preview.png"+query)) != fetch(t, h.URL("/preview.png")) || strings.Contains(fetch(t, h.URL("/"+query)), "Tournament secret") {
			t.Errorf("%s tells of an unlisted tournament", query)
		}
	}

	saved := ada.Run(t, "gif", id)
	if _, err := gif.DecodeAll(strings.NewReader(saved.Stdout)); err != nil || saved.Stdout != fetch(t, h.URL("/api/replays/"+id+".gif")) {
		t.Errorf("the GIF over SSH is not the one on the web: %v, %s", err, saved.Stderr)
	}
	expect(t, ada.Run(t, "gif nothing"), 1, "no replay")
	expectPlainRefusal(t, ada.Open(t, "gif", id), 1, "> FILE.gif")
}
