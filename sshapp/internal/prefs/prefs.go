package prefs

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A Setting is a choice among a few values, of which the first is the default.
type Setting struct {
	// Name is what it is saved under.
	Name        string
	Label, Help string
	Values      []string
}

// The values of [Arena] besides auto.
const (
	Sprites = "sprites"
	Cells   = "cells"
)

// The settings.
var (
	Colors = &Setting{"term.colors", "Colours", "Pick the richest in which the preview looks right.",
		[]string{"auto", "true colour", "256", "16", "none"}}
	Glyphs = &Setting{"term.glyphs", "Characters", "ASCII is for terminals without UTF-8.",
		[]string{"auto", "Unicode", "ASCII"}}
	Arena = &Setting{"term.arena", "Arena", "Sprites need a terminal such as kitty. Auto also needs a fast link.",
		[]string{"auto", Sprites, Cells}}
	Keyboard = &Setting{"term.layout", "Keyboard", "Controls keep their places, whatever the keys there type.",
		layoutNames()}
	Steering = &Setting{"term.steering", "Steering", "With HJKL, the diagonals are YUBN, and WASD aim.",
		[]string{"WASD", "HJKL"}}
	Releases = &Setting{"term.releases", "Held keys", "Where the terminal reports releases, keys act while held.",
		[]string{"auto", "off"}}
	Mouse = &Setting{"term.mouse", "Mouse aim", "The mouse aims and its button fires, in games that aim.",
		[]string{"off", "on"}}
	Phone = &Setting{"term.phone", "Phone keys", "Hints name letters, and taps work. Auto is for small windows.",
		[]string{"auto", "on", "off"}}
	Chat = &Setting{"term.chat", "Chat", "Where chat is shown in a match.",
		[]string{"bottom", "top", "hidden"}}
	Links = &Setting{"term.links", "Links", "Marks the server's links for clicking. Turn it off if you see stray text.",
		[]string{"auto", "on", "off"}}
	// The server reads these two, and the page shares them.
	Notices = &Setting{notices.SettingNotices, "Notices", "Says when someone arrives, speaks or is looking for a game.",
		[]string{"on", notices.Off}}
	Presence = &Setting{accounts.SettingPresence, "Appear", "Offline, you are not listed, and nobody is told that you came.",
		[]string{"online", accounts.Offline}}

	All = []*Setting{Colors, Glyphs, Arena, Keyboard, Steering, Releases, Mouse, Phone, Chat, Links, Notices, Presence}
)

func layoutNames() (names []string) {
	for _, layout := range keys.Layouts {
		names = append(names, layout.Name)
	}
	return names
}

// Saved holds the values that a player has chosen, by name.
type Saved map[string]string

// Index returns the place of a setting's value. An unknown value is the default.
func (s Saved) Index(setting *Setting) int {
	return max(0, slices.Index(setting.Values, s[setting.Name]))
}

// Value returns a setting's value.
func (s Saved) Value(setting *Setting) string { return setting.Values[s.Index(setting)] }

// Look returns what was guessed, with the player's choices over it.
func (s Saved) Look(guess screen.Look) screen.Look {
	return screen.Look{
		Depth: [...]screen.Depth{guess.Depth, screen.TrueColor, screen.Colors256, screen.Colors16, screen.NoColor}[s.Index(Colors)],
		ASCII: [...]bool{guess.ASCII, false, true}[s.Index(Glyphs)],
		Wide:  guess.Wide && s.Index(Glyphs) == 0,
	}
}

// MarksLinks reports whether a terminal of some TERM is sent OSC 8.
func (s Saved) MarksLinks(term string) bool {
	return [...]bool{takesLinks(term), true, false}[s.Index(Links)]
}

// OnPhone reports whether a window, small or not, has letters for hints and takes taps.
func (s Saved) OnPhone(small bool) bool { return [...]bool{small, true, false}[s.Index(Phone)] }

// Layout returns the player's keyboard.
func (s Saved) Layout() keys.Layout { return keys.Layouts[s.Index(Keyboard)] }

// BindingsName returns the name under which a game's keys are saved.
func BindingsName(game *sim.Game) string { return "term.keys." + game.Name }

// Controls returns a game's controls with the player's keys.
func (s Saved) Controls(game *sim.Game) []sim.Control {
	controls := game.Controls
	if s.Value(Steering) == "HJKL" {
		controls = keys.WithHJKL(controls)
	}
	return s.Bindings(game).Apply(keys.WithLetters(controls))
}

// Bindings returns the keys that the player has changed in a game.
func (s Saved) Bindings(game *sim.Game) keys.Bindings {
	bindings := keys.Bindings{}
	for line := range strings.SplitSeq(s[BindingsName(game)], "  ") {
		if place, control, ok := strings.Cut(line, " "); ok {
			bindings[control] = place
		}
	}
	return bindings
}

// Rebind returns the value to save so that a control has a key, which no other
// then has. An empty place gives the control its own keys back.
func (s Saved) Rebind(game *sim.Game, control, place string) string {
	var entries []string
	if place != "" {
		entries = append(entries, place+" "+control)
	}
	for other, otherPlace := range s.Bindings(game) {
		if other != control && otherPlace != place {
			entries = append(entries, otherPlace+" "+other)
		}
	}
	slices.Sort(entries)
	return strings.Join(entries, "  ")
}
