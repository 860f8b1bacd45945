package together

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

// A playedRound is a round of a terminal, Chromium and six bots, as it was seen live.
type playedRound struct {
	server *host.Host
	bob    terminal.SSH
	page   *browser.Page
	id     string
	// live has the state of each frame that reached a spectator, and shown the scores that the page drew.
	live  map[int]*protocol.State
	shown map[int]string
}

const roundSeconds, roundFrames = 12, 12 * 30

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func dial(t *testing.T, server *host.Host, join *protocol.Join) *client.Client {
	c := must(client.Dial(t.Context(), server.WebSocket(), client.Options{Encoding: protocol.Protobuf}))(t)
	must(c.Join(t.Context(), join))(t)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// noteScores keeps what the page has drawn, by the ticks left.
const noteScores = `import('./main.js').then(({latest}) => {
	window.drawn = {};
	window.note = () => {
		const state = latest()?.state, rows = [...document.querySelectorAll('#scores li')];
		if (state?.phase === 'playing' && rows.length > 0) drawn[state.ticks_left] ??= rows.map((row) => row.dataset.seat + ' ' + row.querySelector('.name').textContent + ' ' + row.querySelector('.points').textContent).sort().join(', ');
		requestAnimationFrame(note);
	};
	requestAnimationFrame(note);
	return true;
})`

func drawnScores(page *browser.Page) map[int]string {
	byFrame := map[int]string{}
	for left, scores := range browser.Eval[map[int]string](page, "drawn") {
		byFrame[roundFrames-1-left] = scores
	}
	return byFrame
}

func playRound(t *testing.T) *playedRound {
	r := &playedRound{server: host.Start(t), live: map[int]*protocol.State{}}
	r.page, r.bob = webUser(t, r.server, "grace", fmt.Sprint("room=club&bots=off&map=quarry&seconds=", roundSeconds)), sshUser(t, r.server, "bob")
	r.page.ExpectError("WebSocket connection")
	r.page.ExpectError("Failed to load resource: net::")
	term := r.bob.Open(t, "tanks", "club")
	r.page.WaitText("#results", "bob")
	r.page.Is(noteScores)
	spectator := dial(t, r.server, &protocol.Join{Room: "club", Watch: true})
	seen := make(chan error)
	go func() {
		handlers := client.Handlers{State: func(state *protocol.State) error {
			r.id = state.Replay
			switch state.Phase {
			case "results":
				return context.Canceled
			case "playing":
				r.live[roundFrames-1-int(state.TicksLeft)] = state
			}
			return nil
		}}
		seen <- spectator.Run(t.Context(), handlers.Dispatch)
	}()
	r.page.Say("/set bot-count 6")
	r.page.Say("/set bots insane")
	term.WaitFor("Flux")
	term.Type("fd")
	r.page.Press("KeyF", "KeyS")
	err := <-seen
	if r.id == "" {
		t.Fatalf("the results named no replay: %v", err)
	}
	r.shown = drawnScores(r.page)
	// Each client's results lead to it.
	term.WaitFor("watch the replay")
	term.Type("v")
	r.page.Click("#banner-replay")
	term.WaitFor("next kill")
	r.page.WaitVisible("#replay")
	return r
}

func scoresOf(state *protocol.State) string {
	var rows []string
	for _, s := range state.Scores {
		rows = append(rows, fmt.Sprint(s.Seat, " ", s.Name, " ", s.Points))
	}
	return strings.Join(rows, ", ")
}

func (r *playedRound) wantScores(t *testing.T, where string, frame int, got string) {
	t.Helper()
	if state := r.live[frame]; state != nil && got != scoresOf(state) {
		t.Fatalf("frame %d in %s has the scores\n%s, and live they were\n%s", frame, where, got, scoresOf(state))
	}
}

func TestARoundIsWatchedAgainAsItWasSeen(t *testing.T) {
	t.Parallel()
	r := playRound(t)
	different := map[string]bool{}
	for frame, state := range r.live {
		different[scoresOf(state)] = true
		if r.shown[frame] != "" {
			r.wantScores(t, "the live page", frame, r.shown[frame])
		}
	}
	t.Logf("%d frames were seen live, with %d sets of scores", len(r.live), len(different))
	if len(different) < 2 {
		t.Fatal("nobody scored")
	}
	r.server.Restart()

	var listed []struct{ ID string }
	if err := json.Unmarshal([]byte(r.bob.Run(t, "replays", "--json").Stdout), &listed); err != nil || len(listed) != 1 || listed[0].ID != r.id {
		t.Fatalf("bob's replays are %v, want %s: %v", listed, r.id, err)
	}
	r.watchInTerminal(t, r.bob.Open(t, "replay", r.id))
	r.watchInBrowser(t)
	r.watchUnderOtherRules(t)
}

var sidebarRow = regexp.MustCompile(`(?m)│[ ►]([1-8] [A-Za-z]+)(?: \[bot\])? +(-?\d+) *$`)

func (r *playedRound) watchInTerminal(t *testing.T, term *terminal.Terminal) {
	term.WaitFor("next kill")
	term.Type(".\x1b[H") // a step pauses, and Home goes to the start
	for frame := range roundFrames {
		// The bar is drawn after the scores.
		term.WaitFor(fmt.Sprintf(" 0:%02d.%02d ", frame/30, frame%30*100/30))
		var rows []string
		for _, row := range sidebarRow.FindAllStringSubmatch(term.Screen(), -1) {
			rows = append(rows, row[1]+" "+row[2])
		}
		slices.Sort(rows)
		r.wantScores(t, "the terminal", frame, strings.Join(rows, ", "))
		term.Type(".")
	}
	term.WaitFor("Results", "watch again")
}

func (r *playedRound) watchInBrowser(t *testing.T) {
	r.page.Go(r.server.URL("/#/player/grace"))
	r.page.Click(`#profile a[href="?replay=` + r.id + `"]`)
	r.page.Click("#replay-step")
	r.page.Press("Home")
	r.page.WaitText("#replay-time", "0:00.00")
	r.page.Is(noteScores)
	r.page.WaitFor("window.drawn")
	r.page.Is(`(function step() {
		const frame = document.getElementById('replay-position').valueAsNumber;
		if (window.stepped !== frame && drawn[359 - frame]) document.getElementById('replay-step').click(), window.stepped = frame;
		if (window.stepped !== 359) requestAnimationFrame(step);
	})()`)
	r.page.WaitFor("window.stepped === 359")
	r.page.WaitText("#banner", "The end of the replay", "grace", "bob")
	drawn := drawnScores(r.page)
	for frame := range roundFrames {
		r.wantScores(t, "the browser", frame, drawn[frame])
	}
}

// watchUnderOtherRules builds the server again with other tuning numbers.
func (r *playedRound) watchUnderOtherRules(t *testing.T) {
	binary := host.BuildRetuned(t, map[string]string{"maxHealth": "5", "topSpeed": "40", "glide": "50", "shellSpeed": "100", "bounces": "3"})
	download, err := http.Get(r.server.URL("/api/replays/" + r.id))
	must(0, err)(t)
	defer download.Body.Close()
	file := filepath.Join(t.TempDir(), "round.replay")
	must(0, os.WriteFile(file, must(io.ReadAll(download.Body))(t), 0o600))(t)
	r.server.Stop()
	tuned := host.Spawn(t, binary, "--data", r.server.Data)
	if state := must(client.Await[*protocol.State](t.Context(), dial(t, tuned, &protocol.Join{})))(t); state.Scores[0].MaxHealth != 5 {
		t.Fatalf("the rules have not changed: %v", state.Scores[0])
	}

	viewer := dial(t, tuned, &protocol.Join{Replay: r.id})
	for _, order := range []string{"pause", "seek"} {
		must(0, viewer.SendControlReplay(&protocol.ControlReplay{Order: order}))(t)
	}
	withinLimit := time.Tick(time.Second / 50)
	for frame := 0; frame < roundFrames; {
		state := must(client.Await[*protocol.State](t.Context(), viewer))(t)
		if state.Round == 1 || int(state.Playback.Frame) != frame {
			continue
		}
		r.wantScores(t, "the retuned server", frame, scoresOf(state))
		picture := func(s *protocol.State) *protocol.State {
			return &protocol.State{Entities: s.Entities, Events: s.Events, Terrain: s.Terrain}
		}
		if live := r.live[frame]; live != nil && !proto.Equal(picture(state), picture(live)) {
			t.Fatalf("frame %d is\n%v, and live it was\n%v", frame, picture(state), picture(live))
		}
		<-withinLimit
		must(0, viewer.SendControlReplay(&protocol.ControlReplay{Order: "step"}))(t)
		frame++
	}

	// The same program plays the download with no server.
	local := terminal.Start(t, terminal.Window{}, binary, "replay", file, "--at", "0:11")
	local.WaitFor("Results", "grace", "bob")
	local.Type("q")
	if local.ExitCode() != 0 {
		t.Errorf("it left:\n%s", local.Screen())
	}
}
