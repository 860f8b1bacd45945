package tui

import (
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
)

// A match is the page of a player or spectator in a room.
type match struct {
	*session
	info room.Info
	view hud.View
	menu menu
	chat *chatEntry // nil unless the player is typing
	// chatFlipped hides chat that the settings show, or the reverse.
	chatFlipped bool
}

// join asks for a room. The page changes when the hub says that it has worked.
func (s *session) join(request room.Request) {
	err := s.visit.Join(request)
	if refusal.Code(err) == "room_full" {
		s.offerToWatch(request, err)
	} else if !s.refused(err) {
		s.queued = request.Queue
	}
}

func (s *session) enterRoom(info room.Info, seat sim.Seat) {
	s.dirty = true
	if s.match != nil && s.match.info.Name == info.Name {
		s.queued = s.queued && seat == sim.Nobody
		return
	}
	s.exitRoom()
	s.match = &match{session: s, info: info}
	s.match.view.Options = hud.Options{Log: &s.log, Pilot: &s.pilot}
	s.match.view.InviteSSH, s.match.view.InviteURL = s.visit.Invite(info.Game.Name, info.Name)
	s.pilot.Start(s.saved.Controls(info.Game))
	s.open(s.match)
	if s.queued && seat == sim.Nobody {
		s.news = canvas.Warm.Span("The room is full. You are watching, and get the next free seat.")
	}
}

func (m *match) steering() bool {
	return m.chat == nil && m.view.Overlay != hud.MenuOverlay
}

func (m *match) aims() bool {
	return slices.ContainsFunc(m.info.Game.Controls, func(c sim.Control) bool { return c.Kind == sim.Aim })
}

func (m *match) point(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	if aim, ok := m.view.AimAt(image.Pt(mouse.X, mouse.Y)); ok {
		m.pilot.Point(aim)
	}
	switch msg.(type) {
	case tea.MouseClickMsg:
		m.pilot.Click(true)
	case tea.MouseReleaseMsg:
		m.pilot.Click(false)
	}
}

func (m *match) update(key string, msg tea.Msg) {
	press, _ := msg.(tea.KeyPressMsg)
	switch {
	case key == "pgup" || key == "pgdown":
		m.scrollChat(key)
	case m.chat != nil:
		if chat := m.chat; chat.update(key, msg) {
			m.chat = nil
		}
	case key == "esc":
		m.menu.cursor = 0
		m.view.Overlay = pick(m.view.Overlay == hud.NoOverlay, hud.MenuOverlay, hud.NoOverlay)
		m.pilot.ReleaseAll()
	case m.view.Overlay == hud.MenuOverlay:
		m.menu.press(key, m.items())
	case press.IsRepeat:
	case key == "enter" || key == "/":
		m.chat = m.newChatEntry(m.channels(), pick(key == "/", "/", ""))
		m.pilot.ReleaseAll()
	case key == "tab":
		m.toggle(hud.ScoresOverlay)
	case key == "?" || key == "f1":
		m.toggle(hud.HelpOverlay)
	case key == hud.HideChatPlace:
		m.chatFlipped = !m.chatFlipped
	case key == hud.ReadyPlace && m.latest != nil:
		m.member.Ready(!m.latest.Players[m.seat].Ready)
	}
}

func (m *match) toggle(overlay hud.Overlay) {
	m.view.Overlay = pick(m.view.Overlay == overlay, hud.NoOverlay, overlay)
}

func (m *match) scrollChat(key string) {
	switch open := m.view.Overlay == hud.ChatOverlay; {
	case !open && key == "pgup":
		m.view.Overlay, m.view.Scroll = hud.ChatOverlay, 0
	case open && key == "pgdown" && m.view.Scroll == 0:
		m.view.Overlay = hud.NoOverlay
	default:
		m.view.Scroll = m.scroll(m.view.Scroll, key)
	}
}

func (m *match) channels() []room.Channel {
	if m.info.Mode.Teams && m.seat != sim.Nobody {
		return []room.Channel{room.RoomChat, room.TeamChat, room.LobbyChat}
	}
	return []room.Channel{room.RoomChat, room.LobbyChat}
}

func (m *match) items() []item {
	show := func(overlay hud.Overlay) func() { return func() { m.view.Overlay = overlay } }
	items := []item{{label: "Back to the game", choose: show(hud.NoOverlay)}}
	if m.seat == sim.Nobody && !m.queued {
		items = append(items, item{label: "Take a seat", choose: func() {
			m.view.Overlay = hud.NoOverlay
			m.join(room.Request{Game: m.info.Game.Name, Room: m.info.Name, Queue: true})
		}})
	}
	return append(items,
		item{label: "Help", choose: show(hud.HelpOverlay)},
		item{label: "Invite a friend", choose: show(hud.InviteOverlay)},
		item{label: "Settings", choose: func() {
			m.view.Overlay = hud.NoOverlay
			m.open(&settings{session: m.session})
		}},
		item{label: "Leave the room", choose: m.member.Leave},
		item{label: "Quit", choose: m.quit})
}

func (m *match) draw(frame *room.Frame, seat sim.Seat) {
	view, now := &m.view, time.Now()
	if m.dirty {
		view.Layout, view.Queued = m.layout, m.queued
		view.ChatOnTop = m.saved.Value(prefs.Chat) == "top"
		view.ChatHidden = m.saved.Value(prefs.Chat) == "hidden" != m.chatFlipped
		if view.Entry = nil; m.chat != nil {
			view.Entry = m.chat.view
		}
		if view.Overlay == hud.MenuOverlay {
			items := m.items()
			view.Menu = m.menu.render(items, 24, len(items))
		}
		if m.news.Text != "" {
			m.log.Note(m.news, now)
			m.news.Text = ""
		}
		view.Invalidate()
	}
	// Once a second keeps the figure from flickering.
	if m.dirty || second(frame) != second(m.drawn) {
		view.Latency = m.member.Latency()
	}
	view.Draw(&m.display, frame, seat, now)
}

// second changes along with the round's clock, so that one drawing of the top
// edge serves both.
func second(frame *room.Frame) int {
	rate := frame.Room.Game.TickRate
	if frame.TicksLeft == 0 {
		return int(frame.Tick) / rate
	}
	return (frame.TicksLeft - 1) / rate
}
