package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	followKey = ui.Bind(hud.FollowPlace, "follow", hud.FollowPlace)
	leaveKey  = ui.Bind(hud.LeavePlace, "back", hud.LeavePlace)
	spaceKey  = ui.Bind("Space", "menu", "space")
	scrollKey = ui.Bind("↑↓", "scroll", "up", "down", "w", "s", "k", "j")
	// Questions have the other letters that move.
	panKeys = [...]struct {
		name         string
		across, down int
	}{{"w", 0, -1}, {"a", -1, 0}, {"s", 0, 1}, {"d", 1, 0}}
)

// standIn turns a letter into the key that a phone lacks, where the letter is not typed or played.
func (s *session) standIn(key ui.Key) ui.Key {
	m, inMatch := s.stack.Top().(*match)
	_, replaying := s.stack.Top().(*replay)
	var code rune
	switch answers := s.env.Phone && (s.env.Notice.Text != "" || inMatch && m.alone); {
	case inMatch && m.opensMenu(key):
		code = tea.KeyEscape
	case s.stack.Typing():
	case key.Name == hud.LeavePlace && !inMatch && !replaying && !s.stack.AtFirst():
		code = tea.KeyEscape
	case answers && (key.Name == hud.ActPlace || key.Name == hud.DismissPlace) && (!inMatch || !keys.Uses(s.pilot.Controls(), key.Name)):
		code = rune(key.Name[0]) - '`'
	}
	if code == 0 {
		return key
	}
	return ui.NewKey(keyPress(code), s.env.Layout)
}

// Typing implements [ui.Typist].
func (m *match) Typing() bool {
	return m.chat != nil || m.view.Question != nil && m.question.field != nil && m.view.Overlay == hud.NoOverlay
}

// opensMenu reports whether a key does what Esc does.
func (m *match) opensMenu(key ui.Key) bool {
	switch {
	case m.chat != nil || key.IsRepeat:
		return false
	case m.Typing():
		return m.env.Phone && ui.Pressed(key, spaceKey) && m.question.field.Len() == 0
	}
	return key.Name == m.view.MenuPlace() || m.view.Overlay == hud.MenuOverlay && ui.Pressed(key, leaveKey)
}

// scrolls reports whether a key moves through a text that lies over the board.
func (m *match) scrolls(msg tea.Msg) bool {
	return m.chat == nil && ui.Pressed(msg, scrollKey) && (m.view.Overlay == hud.ChatOverlay || m.view.Overflows())
}

// steers reports whether a key goes to the game, if it is one of its controls.
func (m *match) steers(press tea.KeyPressMsg) bool {
	if !m.steering() || press.Mod&(tea.ModCtrl|tea.ModAlt|tea.ModSuper) != 0 {
		return false
	}
	if m.view.Overlay != hud.ChatOverlay && !m.view.Overflows() && !m.view.FollowsOthers() {
		return true
	}
	key := ui.NewKey(press, m.env.Layout)
	return !m.scrolls(key) && (!m.view.FollowsOthers() || !ui.Pressed(key, followKey))
}

// moveWindow reports whether a key has moved the part of the board that is shown.
func (m *match) moveWindow(key ui.Key) bool {
	for _, pan := range panKeys {
		if key.Name == pan.name && m.view.Pans() {
			m.view.Pan(pan.across, pan.down)
			return true
		}
	}
	if ui.Pressed(key, followKey) && m.view.FollowsOthers() {
		m.view.FollowNext()
		return true
	}
	return false
}

// noticeLine returns the notice with the keys that answer it in a match.
func (m *match) noticeLine(width int) string {
	notice, label := m.env.Notice, m.env.Layout.Label
	switch {
	case !m.env.Phone:
		return notice.Line(width)
	case keys.Uses(m.pilot.Controls(), hud.ActPlace):
		return notice.LineWith(width, label(m.view.MenuPlace()), "")
	}
	return notice.LineWith(width, label(hud.ActPlace), ui.If(keys.Uses(m.pilot.Controls(), hud.DismissPlace), "", label(hud.DismissPlace)))
}

func (m *match) offerLine(width int) string {
	key := ui.Act.Help().Key
	if m.env.Phone {
		key = m.env.Layout.Label(ui.If(keys.Uses(m.pilot.Controls(), hud.ActPlace), m.view.MenuPlace(), hud.ActPlace))
	}
	return ui.OfferToCall(width, key)
}

// phoneItems are the menu's entries for what other keyboards have keys for.
func (m *match) phoneItems() (items []ui.Item) {
	add := func(shown bool, label string, overlay hud.Overlay, do func() tea.Cmd) {
		if shown && m.env.Phone {
			items = append(items, ui.Item{Label: label, Choose: func() tea.Cmd {
				m.view.Overlay = overlay
				return do()
			}})
		}
	}
	nothing, notice := func() tea.Cmd { return nil }, m.env.Notice
	add(notice.Text != "", "Notice: "+notice.Purpose, hud.NoOverlay, m.act)
	add(notice.Text != "", "Notice: "+ui.If(notice.Declinable, "decline", "dismiss"), hud.NoOverlay, m.dismiss)
	add(notice.Text == "" && m.alone && !m.called, "Call for opponents", hud.NoOverlay, m.act)
	add(true, "Scores", hud.ScoresOverlay, nothing)
	add(true, "Earlier chat", hud.ChatOverlay, func() tea.Cmd {
		m.view.Scroll, m.env.Unread = chatlog.Position{}, 0
		return nil
	})
	add(len(m.info.Game.Legend) > 0, "Legend", hud.LegendOverlay, nothing)
	return items
}
