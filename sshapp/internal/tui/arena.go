package tui

import (
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// follow keeps up with the room, whether or not its frames are drawn.
func (m *match) follow(frame *room.Frame, seat sim.Seat) {
	if m.round != 0 && m.round != frame.Round {
		m.pilot.NewRound()
	}
	m.round, m.seat, m.ready = frame.Round, seat, frame.Players[seat].Ready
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

// draw shows a frame. Changed says that more than the frame has changed.
func (m *match) draw(display *screen.Display, frame *room.Frame, seat sim.Seat, changed bool) {
	now := time.Now()
	if changed {
		m.updateOptions(now)
	}
	// Once a second keeps the figure from flickering.
	if changed || second(frame) != second(m.drawn) {
		m.view.Latency = m.env.Visit.Latency()
	}
	m.view.Draw(display, frame, seat, now)
	frame.Retain() // the next drawing starts from it
	m.drawn.Release()
	m.drawn = frame
}

func (m *match) updateOptions(now time.Time) {
	view, env := &m.view, m.env
	view.Layout, view.Menu = env.Layout, m.View().Content
	view.ChatOnTop = env.Saved.Value(prefs.Chat) == "top"
	view.ChatHidden = env.Saved.Value(prefs.Chat) == "hidden" != m.chatFlipped
	if view.Entry = nil; m.chat != nil {
		view.Entry = m.chat.View
	}
	if env.News.Text != "" {
		env.Log.Note(env.News, now)
		env.News.Text = ""
	}
	view.Invalidate()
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
