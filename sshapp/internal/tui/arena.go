package tui

import (
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// follow keeps up with the room, whether or not its frames are drawn. It reports
// whether the player has begun or ceased to play, or has another question.
func (m *match) follow(frame *room.Frame, seat sim.Seat) bool {
	if m.round != 0 && m.round != frame.Round {
		// What is toggled goes on, and is no sign that anyone is at the keyboard.
		if toggled := m.pilot.Toggled(); toggled != 0 {
			m.env.Visit.Restate(sim.Input{Buttons: toggled})
		}
		m.pilot.NewRound()
	}
	m.sit(seat)
	player, phase, was := &frame.Players[seat], frame.Room.Phase, m.playing
	m.round, m.ready = frame.Round, player.Ready
	m.playing = seat != sim.Nobody && !player.Benched && (phase == room.Countdown || phase == room.Playing)
	m.env.AtStake.Store(seat != sim.Nobody && frame.Room.Tournament != "" || m.playing && hasRatedRival(frame, seat))
	if was && !m.playing {
		m.releaseKeys()
	}
	return m.followTurn(frame) || m.playing != was
}

// hasRatedRival reports whether the round can move the rating of a seat's player.
func hasRatedRival(frame *room.Frame, seat sim.Seat) bool {
	own := &frame.Players[seat]
	if !frame.Room.Rated || frame.Room.Mode.Cooperative || own.ID <= 0 {
		return false
	}
	for i := range frame.Players {
		other := &frame.Players[i]
		if other != own && other.ID > 0 && other.Bot == own.Bot && !other.Benched && (own.Team == sim.NoTeam || other.Team != own.Team) {
			return true
		}
	}
	return false
}

func (m *match) sit(seat sim.Seat) {
	if seat != m.seat {
		m.pilot.NewRound() // what a spectator pressed is not played
	}
	m.seat = seat
}

func (m *match) steering() bool {
	return m.chat == nil && m.view.Overlay != hud.MenuOverlay && !m.answering()
}

// holdsKeys reports whether it matters now how long a key is held.
func (m *match) holdsKeys() bool {
	return m.playing && m.steering() && m.hasControl(sim.Drive, sim.Aim, sim.Press)
}

// releaseKeys is for when releases may cease to be reported.
func (m *match) releaseKeys() {
	m.pilot.ReleaseAll()
	m.pilot.Releases = false
}

func (m *match) hasControl(kinds ...sim.ControlKind) bool {
	return slices.ContainsFunc(m.info.Game.Controls, func(c sim.Control) bool { return slices.Contains(kinds, c.Kind) })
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
	if frame.Room.Tournament != "" && frame.Room.Phase == room.Waiting {
		line := m.env.WaitingFor(now)
		changed, m.view.WaitingFor = changed || line != m.view.WaitingFor, line
	}
	if changed {
		m.updateOptions(now)
	}
	// Once a second keeps the figure from flickering.
	if changed || second(frame) != second(m.drawn) && frame.StillSince == 0 {
		m.view.Latency = m.env.Visit.Latency()
	}
	m.view.Ghost, _ = m.env.Visit.Ghost(frame, seat)
	m.view.Draw(display, frame, seat, now)
	if frame != m.drawn {
		m.arrived = now
	}
	frame.Retain() // the next drawing starts from it
	m.drawn.Release()
	m.drawn = frame
}

func (m *match) updateOptions(now time.Time) {
	view, env := &m.view, m.env
	view.Layout, view.Menu, view.Mail = env.Layout, m.View().Content, env.Mail()
	view.ChatOnTop = env.Saved.Value(prefs.Chat) == "top"
	view.ChatHidden = env.Saved.Value(prefs.Chat) == "hidden" != m.chatFlipped
	view.Prompt, view.Offer, view.Phone = nil, nil, env.Phone
	if env.Notice.Text != "" {
		view.Prompt = m.noticeLine
	} else if m.alone && !m.called {
		view.Offer = m.offerLine
	}
	view.Mouse = env.Saved.Value(prefs.Mouse) == "on"
	view.Entry, view.GuestAdvice = nil, env.AdviceOnGains()
	if m.chat != nil {
		view.Entry = m.chat.View
	}
	if env.News.Text != "" && env.News.Text != env.Logged {
		env.Log.Note(env.News, now)
	}
	env.News.Text, env.Logged = "", ""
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
