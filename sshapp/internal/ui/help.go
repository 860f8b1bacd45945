package ui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// Help says what some keys do, in one line.
func (w *Window) Help(bindings ...key.Binding) string {
	var pairs []string
	for _, binding := range bindings {
		if label := w.label(binding); binding.Enabled() && label != "" {
			pairs = append(pairs, label, binding.Help().Desc)
		}
	}
	return canvas.Hints(pairs...)
}

func isLetter(name string) bool { return len(name) == 1 && name >= "a" && name <= "z" }

// label names a binding's key. For a phone it names letters, and leaves out what needs Ctrl.
func (w *Window) label(binding key.Binding) string {
	label, names := binding.Help().Key, binding.Keys()
	letter := slices.IndexFunc(names, isLetter)
	switch {
	case isLetter(label):
		return w.letters(label)
	case !w.Phone:
		return label
	case strings.HasPrefix(label, "Ctrl+"):
		return ""
	case w.Typing:
		return If(strings.ContainsAny(label, "↑↓←→"), "", label)
	case label == "Esc":
		return w.letters("q")
	case label == "↑↓":
		return w.letters("ws")
	case label == "←→":
		return w.letters(If(slices.Contains(names, "d"), "ad", "hl"))
	case strings.Contains(label, "↑"):
		return w.letters("wasd")
	case letter >= 0:
		return w.letters(names[letter])
	}
	return label
}

// letters returns what the player's keyboard has at some places.
func (w *Window) letters(places string) string {
	var labels []string
	for place := range strings.SplitSeq(places, "") {
		labels = append(labels, w.Layout.Label(place))
	}
	return strings.Join(labels, "/")
}
