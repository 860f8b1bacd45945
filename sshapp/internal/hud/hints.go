package hud

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// The places of the letters that stand in for keys which a phone lacks.
const (
	FollowPlace  = "n"
	LeavePlace   = "q"
	ActPlace     = "y"
	DismissPlace = "x"
)

// MenuPlace returns the place of the letter that does what Esc does: M, unless that steers.
func (v *View) MenuPlace() string {
	if v.Replay != nil {
		return LeavePlace
	}
	for _, place := range [...]string{"m", "t", "g", "u", "i", "b", "f", "e", "z"} {
		if !keys.Uses(v.Pilot.Controls(), place) {
			return place
		}
	}
	return "m"
}

// keyOr names a key, or for a phone the letter at a place.
func (v *View) keyOr(key, place string) string {
	if v.Phone {
		return v.Layout.Label(place)
	}
	return key
}

// pairOr is keyOr for two letters.
func (v *View) pairOr(key, first, second string) string {
	if v.Phone {
		return v.Layout.Label(first) + "/" + v.Layout.Label(second)
	}
	return key
}

// controls are the player's, with the keys that hints name.
func (v *View) controls() []sim.Control {
	if v.Phone {
		return keys.LettersOnly(v.Pilot.Controls())
	}
	return v.Pilot.Controls()
}

func (v *View) escKey() string { return v.keyOr("Esc", v.MenuPlace()) }

func hintLine(hints []keys.Hint) string {
	var pairs []string
	for _, hint := range hints {
		pairs = append(pairs, hint.Keys, hint.Label)
	}
	return canvas.Hints(pairs...)
}

// edgeHints are for the bottom edge, which drops the last ones where it is short of room.
func (v *View) edgeHints() []keys.Hint {
	hints := []keys.Hint{{Keys: "?", Label: "help"}}
	switch {
	case v.Unattended:
		return nil
	case v.Question != nil:
		return v.questionHints()
	case v.Replay != nil && v.layout.compact:
		return []keys.Hint{{Keys: v.escKey(), Label: "leave"}, {Keys: v.keyOr("?", ReplayHelpPlace), Label: "help"}}
	case v.Replay != nil:
		hints[0].Keys = v.keyOr("?", ReplayHelpPlace)
	case v.layout.compact:
		return []keys.Hint{{Keys: v.escKey(), Label: "menu"}, {Keys: "Enter", Label: "chat"}}
	case v.shown.bottom.seated && v.Phone:
		return v.mainKeys
	case v.Phone:
		return nil
	case v.shown.bottom.seated:
		return slices.Concat(v.mainKeys, hints)
	}
	return hints
}

// sideHints are for the sidebar.
func (v *View) sideHints() []keys.Hint {
	hints := []keys.Hint{{Keys: "Enter", Label: "chat"}, {Keys: "Tab", Label: "scores"}, {Keys: v.escKey(), Label: "menu"}}
	switch {
	case v.Replay != nil:
		return v.replayHints()
	case v.layout.compact:
		return v.ownHints()
	case v.Phone:
		hints = slices.Delete(hints, 1, 2)
	}
	return slices.Concat(v.ownHints(), hints)
}

// ownHints are a player's keys that are not among the main ones.
func (v *View) ownHints() []keys.Hint {
	switch {
	case v.seat == sim.Nobody:
		return nil
	case v.retries():
		return slices.Concat([]keys.Hint{{Keys: v.Layout.Label(ReadyPlace), Label: "retry"}}, v.otherKeys)
	}
	return v.otherKeys
}

// compactHints are for the rows under a small window.
func (v *View) compactHints() (hints []keys.Hint) {
	if v.Pans() && (v.Question == nil || v.Question.Entry == nil) {
		label := v.Layout.Label
		hints = append(hints, keys.Hint{Keys: label("w") + label("a") + label("s") + label("d"), Label: "look around"})
	} else if v.shown.bottom.followsOthers {
		hints = append(hints, keys.Hint{Keys: v.Layout.Label(FollowPlace), Label: "follow the next player"})
	}
	switch {
	case v.Question != nil && v.Question.Entry != nil && v.Phone:
		return append(hints, keys.Hint{Keys: "Space", Label: "menu"})
	case v.Question != nil:
		return append(hints, keys.Hint{Keys: v.escKey(), Label: "menu"})
	case v.shown.bottom.seated && v.layout.hasStrip():
		return slices.Concat(hints, v.mainKeys, v.ownHints())
	case v.shown.bottom.seated:
		return slices.Concat(hints, v.mainKeys)
	}
	return hints
}

// sortHints keeps the first label of each kind of control for the border. The
// rest go in the sidebar.
func (v *View) sortHints() {
	v.mainKeys, v.otherKeys = nil, nil
	controls := v.controls()
	for _, hint := range v.Layout.Hints(controls, true) {
		first := slices.IndexFunc(controls, func(c sim.Control) bool { return c.Label == hint.Label })
		kind := controls[first].Kind
		if kind != sim.Toggle && first == slices.IndexFunc(controls, func(c sim.Control) bool { return c.Kind == kind }) {
			v.mainKeys = append(v.mainKeys, hint)
		} else {
			v.otherKeys = append(v.otherKeys, hint)
		}
	}
}
