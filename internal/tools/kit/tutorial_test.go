package kit_test

import (
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/tools/kit"
	"github.com/hovershell/hovershell/protocol"
)

// blocksIn returns a page's blocks of code in one language.
func blocksIn(page, language string) (blocks []string) {
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block[1])
	}
	return blocks
}

// edit applies a block of changes, which must fit in exactly one place.
func edit(t *testing.T, source, diff string) string {
	t.Helper()
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	if places := strings.Count(source, before); places != 1 {
		t.Fatalf("this fits in %d places:\n%s", places, diff)
	}
	return strings.Replace(source, before, after, 1)
}

// followTheTutorial returns the folder of the game that it ends with.
func followTheTutorial(t *testing.T) string {
	t.Helper()
	dir, tutorial := mustInit(t, "cycles", kit.Options{}), read(t, engine, "docs/tutorial.md")
	for _, name := range strings.Fields(regexp.MustCompile(`(?m)^rm (.*)`).FindStringSubmatch(tutorial)[1]) {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	source := strings.Join(blocksIn(tutorial, "go"), "\n")
	if lines := strings.Count(source, "\n"); lines >= 150 {
		t.Errorf("the first playable game has %d lines", lines)
	}
	write(t, source, dir, "game/game.go")
	goIn(t, dir, "build", "./game")

	for _, diff := range blocksIn(tutorial, "diff") {
		source = edit(t, source, diff)
	}
	if formatted, err := format.Source([]byte(source)); err != nil || string(formatted) != source {
		t.Errorf("the game is not as gofmt leaves it: %v\n%s", err, source)
	}
	write(t, source, dir, "game/game.go")
	write(t, blocksIn(tutorial, "js")[0], dir, "game/view/draw.js")
	return dir
}

func TestTheTutorialEndsWithAnOptionAGoalAndALook(t *testing.T) {
	t.Parallel()
	server, _ := serve(t, followTheTutorial(t))
	tb := sitDown(t, server, "cycles", "--vanish", "on")
	tb.await(t, "bob", playing)
	if err := tb.bob.SendInput(&protocol.Input{MoveY: 1}); err != nil {
		t.Fatal(err)
	}
	tb.await(t, "bob", func(state *protocol.State, bob *protocol.Score) bool {
		for _, pixel := range state.Board {
			if bob.Deaths > 0 && pixel.Seat == bob.Seat {
				t.Fatalf("bob has crashed, and his wall is still at %v", pixel)
			}
		}
		return bob.Deaths > 0
	})
	host.Eventually(t, "bob's crash is in the stats", func() bool {
		return server.Count(`SELECT deaths FROM player_stats WHERE name = 'bob' AND game = 'cycles'`) > 0
	})

	if err := tb.bob.SendListGoals(&protocol.ListGoals{}); err != nil {
		t.Fatal(err)
	}
	list, err := client.Await[*protocol.GoalList](tb.ctx, tb.bob)
	if err != nil || len(list.Goals) != 1 || list.Goals[0].Name != "trap" {
		t.Errorf("the goals are %v, %v", list, err)
	}

	page := browser.Open(t, server.URL("/?game=cycles&room=look&bots=off&seats=1"), browser.Options{NoWebGL: true})
	page.SignUp("dee")
	drawn(page, "colorAt(0, 0) === '#b44cff'")
}
