package prefs

import (
	"cmp"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Guess returns the look that a client's TERM and environment suggest. SSH
// seldom forwards more than TERM, and nearly every terminal has 256 colours and
// UTF-8, so it takes evidence to get less.
func Guess(term string, env []string) screen.Look {
	get := uv.Environ(env).Getenv
	term = strings.ToLower(term)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(term, word) })
	}
	antique := term == "dumb" || strings.HasPrefix(term, "vt") && !has("vte", "color")
	look := screen.Look{Depth: screen.Colors256, ASCII: antique}
	switch {
	case get("NO_COLOR") != "" || antique || has("-mono") || strings.HasSuffix(term, "-m"):
		look.Depth = screen.NoColor
	case get("COLORTERM") == "truecolor" || get("COLORTERM") == "24bit" || has("direct", "kitty", "ghostty", "alacritty", "wezterm", "foot"):
		look.Depth = screen.TrueColor
	case has("256"):
	case has("linux", "ansi", "cons25", "cygwin", "color") || term == "rxvt":
		look.Depth = screen.Colors16
	}
	if locale := strings.ToLower(cmp.Or(get("LC_ALL"), get("LC_CTYPE"), get("LANG"))); locale != "" {
		look.ASCII = lacksUTF8(locale)
	}
	return look
}

// lacksUTF8 trusts a locale that names no encoding: many, such as en_IN, have only UTF-8.
func lacksUTF8(locale string) bool {
	namesEncoding := strings.Contains(locale, ".") || strings.HasSuffix(locale, "@euro")
	return locale == "c" || locale == "posix" || namesEncoding && !strings.Contains(locale, "utf")
}

// takesLinks names the families of terminals that either show OSC 8 links or skip them.
// Others, such as Emacs's and system consoles, may print the sequence.
func takesLinks(term string) bool {
	families := []string{"xterm", "tmux", "screen", "rxvt", "vte", "gnome", "konsole", "alacritty", "foot", "wezterm", "ghostty", "mintty", "iterm", "putty", "st"}
	family, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(term), ".", "-"), "-")
	return slices.Contains(families, family)
}
