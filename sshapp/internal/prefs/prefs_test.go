package prefs

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

func TestGuess(t *testing.T) {
	for client, want := range map[string]screen.Look{
		"xterm-256color LANG=en_US.UTF-8":   {Depth: screen.Colors256},
		"xterm":                             {Depth: screen.Colors256},
		"never-heard-of":                    {Depth: screen.Colors256},
		"vte-256color":                      {Depth: screen.Colors256},
		"xterm-ghostty":                     {Depth: screen.TrueColor},
		"tmux-256color COLORTERM=truecolor": {Depth: screen.TrueColor},
		"linux":                             {Depth: screen.Colors16},
		"xterm-16color":                     {Depth: screen.Colors16},
		"xterm-kitty NO_COLOR=1":            {},
		"xterm NO_COLOR=":                   {Depth: screen.Colors256},
		"vt100":                             {ASCII: true},
		"xterm LANG=en_IN":                  {Depth: screen.Colors256},
		"xterm LANG=sr_RS@latin":            {Depth: screen.Colors256},
		"xterm LANG=de_DE@euro":             {Depth: screen.Colors256, ASCII: true},
		"xterm LANG=POSIX":                  {Depth: screen.Colors256, ASCII: true},
		"vt220 LANG=C.utf8":                 {},
		"xterm LANG=en_US.UTF-8 LC_ALL=C":   {Depth: screen.Colors256, ASCII: true},
		"xterm LANG=de_DE.ISO-8859-1":       {Depth: screen.Colors256, ASCII: true},
		"xterm-256color LANG=C LC_CTYPE=UTF-8 LC_ALL=": {Depth: screen.Colors256},
	} {
		words := strings.Fields(client)
		if got := Guess(words[0], words[1:]); got != want {
			t.Errorf("%s: got %+v, want %+v", client, got, want)
		}
	}
}

func TestChoicesWinAndUnknownValuesAreTheDefault(t *testing.T) {
	saved := Saved{Colors.Name: "16", Glyphs.Name: "runes", Keyboard.Name: "Dvorak"}
	if got, want := saved.Look(screen.Look{Depth: screen.TrueColor, ASCII: true}), (screen.Look{Depth: screen.Colors16, ASCII: true}); got != want {
		t.Errorf("look %+v, want %+v", got, want)
	}
	if saved.Layout().Name != "Dvorak" || saved.Value(Glyphs) != "auto" {
		t.Errorf("layout %s, characters %s", saved.Layout().Name, saved.Value(Glyphs))
	}
}

func TestAKeyHasOneControl(t *testing.T) {
	game, saved := &sim.Game{Name: "maze", Controls: sim.Turns()}, Saved{}
	for _, change := range [][2]string{{"turn up", "k"}, {"turn left", "j"}, {"turn down", "k"}, {"turn right", "w"}, {"turn left", ""}} {
		saved[BindingsName(game)] = saved.Rebind(game, change[0], change[1])
	}
	if got, want := saved.Bindings(game), (keys.Bindings{"turn down": "k", "turn right": "w"}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if up := saved.Controls(game)[0].Keys; !slices.Equal(up, []string{"up"}) {
		t.Errorf("turn up has the keys %q", up)
	}
}
