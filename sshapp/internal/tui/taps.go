package tui

import (
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// Finding what a tap has hit takes a drawing of the window. No finger is faster than this.
const tapsPerSecond, tapBurst = 20, 10

var tappedCodes = map[rune]rune{
	canvas.KeyUp: tea.KeyUp, canvas.KeyDown: tea.KeyDown, canvas.KeyLeft: tea.KeyLeft, canvas.KeyRight: tea.KeyRight,
	canvas.KeyPageUp: tea.KeyPgUp, canvas.KeyPageDown: tea.KeyPgDown,
}

// keyPress returns the message that a keyboard would bring for a [canvas.Press].
func keyPress(key rune) tea.KeyPressMsg {
	switch code, named := tappedCodes[key]; {
	case named:
		return tea.KeyPressMsg{Code: code}
	case slices.Contains([]rune{tea.KeyEnter, tea.KeyEscape, tea.KeyTab, tea.KeyBackspace}, key):
		return tea.KeyPressMsg{Code: key}
	case key < ' ':
		return tea.KeyPressMsg{Code: key + '`', Mod: tea.ModCtrl}
	}
	return tea.KeyPressMsg{Code: key, Text: string(key)}
}

// isTap reports whether a message is a tap, or a swipe, which terminals send as the wheel.
func (s *session) isTap(msg tea.MouseMsg) bool {
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		return s.env.Phone && msg.Button == tea.MouseLeft
	case tea.MouseWheelMsg:
		return s.env.Phone && (msg.Button == tea.MouseWheelUp || msg.Button == tea.MouseWheelDown)
	}
	return false
}

// tap acts on the board, or returns the keys that a tap stands for.
func (s *session) tap(msg tea.MouseMsg) (typed []tea.Msg) {
	m, inMatch := s.stack.Top().(*match)
	if _, swiped := msg.(tea.MouseWheelMsg); swiped {
		key := keyPress(ui.If(msg.Mouse().Button == tea.MouseWheelUp, canvas.KeyUp, canvas.KeyDown))
		if inMatch && m.view.Overlay != hud.MenuOverlay && !m.scrolls(ui.NewKey(key, s.env.Layout)) {
			return nil
		}
		return []tea.Msg{key}
	}
	if !s.taps.Allow() {
		return nil
	}
	for _, press := range s.pressesAt(msg) {
		key := keyPress(press.Key)
		for range press.Times {
			if !inMatch || !m.steers(key) || !s.pilot.Tap(s.env.Layout.Place(key.Key())) {
				typed = append(typed, key)
			}
		}
	}
	return typed
}

// pressesAt ignores a tap on a page that has changed since it was drawn. The second of
// two quick taps would otherwise choose from a menu that nobody has seen.
func (s *session) pressesAt(msg tea.MouseMsg) []canvas.Press {
	cell, window := image.Pt(msg.Mouse().X, msg.Mouse().Y), s.display.Bounds()
	switch page := s.stack.Top().(type) {
	case *match:
		if page.drawn == nil || s.sheet.text != "" || s.dirty && page.view.Overlay != hud.NoOverlay {
			return nil
		}
		presses, onBoard := page.view.TapAt(cell, window.Size())
		if onBoard && page.touch(msg, s.modes.mouse == aiming) {
			s.changed()
		}
		return presses
	case *replay:
		presses, onBoard := page.view.TapAt(cell, window.Size())
		return ui.If(onBoard, []canvas.Press{{Key: ' ', Times: 1}}, presses)
	default:
		text := s.sheet.text
		if text == "" || text != s.pageText() {
			return nil
		}
		return canvas.TapAt(cell, window.Size(), s.env.Look, func(c canvas.Canvas) { c.Styled(sheetArea(text, s.env.PageWidth(), window), text) }).Presses
	}
}

// touch takes a tap on the board, and reports whether it has moved the window.
func (m *match) touch(msg tea.MouseMsg, mouseAims bool) bool {
	cell := image.Pt(msg.Mouse().X, msg.Mouse().Y)
	switch touch, alive := m.view.Touch(cell); {
	case m.view.Pans():
		m.view.LookAt(cell)
		return true
	case m.view.FollowsOthers():
		m.view.FollowNext()
		return true
	case !alive || !m.steering():
	case mouseAims:
		m.point(msg)
	default:
		m.pilot.Touch(touch)
	}
	return false
}
