package tui

import (
	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// None of these makes a terminal reply, so nothing can land in the player's shell.
const (
	// After a lost link the terminal is on the alternate screen already, and only erasing removes its images.
	enterScreen = ansi.SetModeAltScreenSaveCursor + ansi.ResetStyle + ansi.EraseEntireScreen + ansi.HideCursor + ansi.ResetModeAutoWrap +
		ansi.SetModeBracketedPaste + ansi.SetModeFocusEvent
	leaveScreen = ansi.ResetModeFocusEvent + ansi.ResetModeBracketedPaste + ansi.SetModeAutoWrap +
		ansi.ResetStyle + ansi.CursorHomePosition + ansi.EraseScreenBelow + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor

	// mendScreen undoes what stray output may have done. SI selects the usual character set.
	mendScreen = "\x0f\x1b(B\x1b[r" + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.ResetStyle + ansi.EraseEntireScreen

	// A terminal that keeps no stack of titles is left with an empty one.
	saveTitle, restoreTitle = "\x1b[22;2t", "\x1b[23;2t"

	mouseOn  = ansi.SetModeMouseAnyEvent + ansi.SetModeMouseExtSgr
	mouseOff = ansi.ResetModeMouseAnyEvent + ansi.ResetModeMouseExtSgr
	tapsOn   = ansi.SetModeMouseNormal + ansi.SetModeMouseExtSgr
	tapsOff  = ansi.ResetModeMouseNormal + ansi.ResetModeMouseExtSgr

	// All of the kitty keyboard protocol: releases, places and text, for every key.
	// While releases are reported, with any flags, neither ssh's ~. nor a shell gets its
	// keys as typed, and after a lost link nobody can turn them off. So they are on only
	// while a player steers.
	releasesOn  = "\x1b[>31u"
	releasesOff = "\x1b[<u"
)

// A mouseMode is how much of the mouse a terminal reports.
type mouseMode int

const (
	noMouse mouseMode = iota
	tapping
	aiming
)

// modes are the states that a terminal can be left in. The zero value is how the
// shell wants it.
type modes struct {
	mouse            mouseMode
	screen, releases bool
	title            string
}

// change returns what takes a terminal to other modes. Keyboard modes belong to
// the alternate screen, so they are set and reset inside it.
func (from modes) change(to modes) (sequence string) {
	if to.screen && !from.screen {
		sequence += enterScreen
	}
	if to.mouse != from.mouse {
		sequence += [...]string{"", tapsOff, mouseOff}[from.mouse] + [...]string{"", tapsOn, mouseOn}[to.mouse]
	}
	if to.releases != from.releases {
		sequence += ui.If(to.releases, releasesOn, releasesOff)
	}
	if to.title != from.title {
		sequence += ui.If(from.title == "", saveTitle, "") + ansi.SetWindowTitle(to.title) + ui.If(to.title == "", restoreTitle, "")
	}
	if from.screen && !to.screen {
		sequence += leaveScreen
	}
	return sequence
}
