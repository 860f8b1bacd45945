package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/pages"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	helpKey   = ui.Bind("?", "help", "?", "f1")
	replayKey = ui.Bind(hud.ReplayPlace, "replay", hud.ReplayPlace)
	rivalKey  = ui.Bind(hud.ChallengePlace, "challenge", hud.ChallengePlace)
	readyKey  = ui.Bind(hud.ReadyPlace, "ready", hud.ReadyPlace)
)

// A match is the page of a player or spectator in a room. Its model has the keys that
// do not steer; the arena goes straight from frames to cells.
type match struct {
	env   *pages.Env
	pilot *keys.Pilot
	info  room.Info
	view  hud.View
	menu  ui.Menu
	chat  *pages.ChatLine // nil unless the player is typing
	// question stays after it is answered, until the next.
	question question
	// chatFlipped hides chat that the settings show, or the reverse.
	chatFlipped bool
	pause       pauseRequest

	// alone means that a call for opponents is on offer, and called that one has been made.
	alone, called bool
	waitingSince  time.Time
	// act and dismiss are the session's, for a notice.
	act, dismiss func() tea.Cmd

	seat           sim.Seat
	ready, playing bool
	round          int
	drawn          *room.Frame
	arrived        time.Time // when that was first drawn
}

func newMatch(env *pages.Env, pilot *keys.Pilot, info room.Info) *match {
	m := &match{env: env, pilot: pilot, info: info}
	m.menu.Items = m.items
	m.view.Options = hud.Options{Log: &env.Log, Pilot: pilot}
	pilot.Start(env.Saved.Controls(info.Game))
	return m
}

// enter takes up a seat, or the room's new options, which may include another game.
func (m *match) enter(info room.Info, seat sim.Seat) {
	if info.Game.Name != m.info.Game.Name {
		m.view = hud.View{Options: m.view.Options}
		m.pilot.Start(m.env.Saved.Controls(info.Game))
	}
	m.info, m.pause.stale = info, m.pause.stale || m.pause.wanted
	m.sit(seat)
	m.view.InviteSSH, m.view.InviteURL = m.env.Visit.InviteBeside(info, seat)
}

func (m *match) watchReplay() tea.Cmd {
	id, info := m.drawn.Result.Replay, m.drawn.Room
	if info.Tournament == "" { // whose spectators return to its bracket
		watch := m.seat == sim.Nobody && !m.view.Queued
		m.env.AfterReplay = pages.WayBack{Replay: id, Room: room.Request{Room: info.Name, Options: info.Options, IfNew: true, Watch: watch, Queue: !watch}}
	}
	return m.env.WatchReplay(id)
}

func (m *match) openRoom() tea.Cmd {
	if m.env.Panel == nil {
		return nil
	}
	m.view.Overlay = hud.NoOverlay
	m.releaseKeys()
	return ui.Open(pages.Room(m.env))
}

func (m *match) Init() tea.Cmd { return nil }

func (m *match) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch press, _ := msg.(ui.Key); {
	case ui.Pressed(msg, ui.PageUp, ui.PageDown):
		m.scrollChat(msg)
	case m.chat != nil:
		m.chat, cmd = m.chat.Update(msg)
	case ui.Pressed(msg, ui.Back):
		m.menu.Reset()
		m.view.Overlay = ui.If(m.view.Overlay == hud.NoOverlay, hud.MenuOverlay, hud.NoOverlay)
		if !m.steering() {
			m.releaseKeys()
		}
	case m.view.Overlay == hud.MenuOverlay:
		cmd = m.menu.Update(msg)
	case m.view.Overlay == hud.ChatOverlay && m.scrolls(msg):
		m.view.Scroll = m.env.Scroll(m.view.Scroll, msg)
	case m.scrolls(msg):
		m.view.ScrollDialog(ui.Step(msg, ui.Up, ui.Down))
	case m.answer(msg), m.moveWindow(press), press.IsRepeat:
	case ui.Pressed(msg, ui.Enter) && hud.OffersMatch(m.drawn, m.seat):
		cmd = m.env.Join(room.Request{Options: spec.Options{Game: m.info.Game.Name}})
	case ui.Pressed(msg, ui.Enter, pages.Slash):
		m.chat = m.env.NewChatLine(msg, m.channels()...)
		m.releaseKeys()
	case ui.Pressed(msg, ui.Tab):
		toggle(&m.view, hud.ScoresOverlay)
	case ui.Pressed(msg, helpKey):
		toggleHelp(&m.view, m.info.Game)
	case ui.Pressed(msg, replayKey) && hud.OffersReplay(m.drawn, m.seat):
		cmd = m.watchReplay()
	case ui.Pressed(msg, rivalKey) && len(hud.Rivals(m.drawn, m.seat)) > 0:
		cmd = m.env.ChallengeOneOf(hud.Rivals(m.drawn, m.seat))
	case ui.Pressed(msg, pages.RoomKey):
		cmd = m.openRoom()
	case press.Name == m.view.HideChatPlace():
		m.chatFlipped = !m.chatFlipped
	case ui.Pressed(msg, readyKey):
		ready := !m.ready
		cmd = func() tea.Msg {
			m.env.Visit.Ready(ready)
			return nil
		}
	}
	return m, cmd
}

// View is the menu that lies over the arena, if it is open.
func (m *match) View() tea.View {
	if m.view.Overlay != hud.MenuOverlay {
		return tea.View{}
	}
	const width = 24
	notice := ""
	if m.env.Phone && m.env.Notice.Text != "" { // its row has room for only the start
		notice = canvas.Good.Wrap(m.env.Notice.Text, min(m.env.BodyWidth(), 2*width)) + "\n"
	}
	rows := min(m.env.Height-3, max(m.view.DialogRows(), canvas.SmallestWindow.Y-4)) - canvas.Height(notice)
	return tea.NewView(notice + m.menu.View(width, rows))
}

func toggle(view *hud.View, overlay hud.Overlay) {
	view.Overlay = ui.If(view.Overlay == overlay, hud.NoOverlay, overlay)
}

// toggleHelp goes on from the help to the legend, if the game has one.
func toggleHelp(view *hud.View, game *sim.Game) {
	open := view.Overlay == hud.HelpOverlay || view.Overlay == hud.LegendOverlay
	toggle(view, ui.If(open && len(game.Legend) > 0, hud.LegendOverlay, hud.HelpOverlay))
}

func (m *match) scrollChat(msg tea.Msg) {
	switch open, earlier := m.view.Overlay == hud.ChatOverlay, ui.Pressed(msg, ui.PageUp); {
	case !open && earlier:
		m.view.Overlay, m.view.Scroll, m.env.Unread = hud.ChatOverlay, chatlog.Position{}, 0
	case open && !earlier && m.view.Scroll == (chatlog.Position{}):
		m.view.Overlay = hud.NoOverlay
	default:
		m.view.Scroll = m.env.Scroll(m.view.Scroll, msg)
	}
}

func (m *match) channels() []room.Channel {
	if m.info.Mode.Teams && m.seat != sim.Nobody {
		return []room.Channel{room.RoomChat, room.TeamChat, room.LobbyChat}
	}
	return []room.Channel{room.RoomChat, room.LobbyChat}
}

func (m *match) items() []ui.Item {
	item := func(label string, overlay hud.Overlay, cmd tea.Cmd) ui.Item {
		return ui.Item{Label: label, Choose: func() tea.Cmd {
			m.view.Overlay = overlay
			return cmd
		}}
	}
	items := []ui.Item{item("Back to the game", hud.NoOverlay, nil)}
	if m.seat == sim.Nobody && !m.view.Queued && m.info.Tournament == "" && !m.info.Ladder {
		items = append(items, item("Take a seat", hud.NoOverlay, m.env.Join(room.Request{Room: m.info.Name, Queue: true, Options: spec.Options{Game: m.info.Game.Name}})))
	}
	items = append(items, m.phoneItems()...)
	if m.info.Mode.HasBoard() {
		items = append(items, ui.Item{Label: "Board and ghosts", Choose: func() tea.Cmd {
			m.view.Overlay = hud.NoOverlay
			return ui.Open(pages.Runs(m.env, m.info.Game, m.info.Mode, m.env.Room.Map))
		}})
	}
	if panel := m.env.Panel; panel != nil && panel.Bots.Level() != "" && m.seat != sim.Nobody {
		items = append(items, item("Bots: "+panel.Bots.String(), hud.NoOverlay, m.env.ChooseBots(panel.Bots)))
	}
	if m.env.Organises(m.info.Tournament) {
		items = append(items, ui.Item{Label: "Bracket and orders", Choose: func() tea.Cmd {
			m.view.Overlay = hud.NoOverlay
			return ui.Open(pages.TournamentOverMatch(m.env, m.info.Tournament))
		}})
	}
	return append(items,
		item("Help", hud.HelpOverlay, nil),
		item("Invite a friend", hud.InviteOverlay, nil),
		ui.Item{Label: "Room, sides and score", Choose: m.openRoom},
		ui.Item{Label: "Settings", Choose: func() tea.Cmd {
			m.view.Overlay = hud.NoOverlay
			return ui.Open(pages.Settings(m.env))
		}},
		ui.Does("Leave the room", m.env.ConfirmLeaving(func() tea.Msg {
			m.env.Visit.Leave()
			return nil
		})),
		ui.Does("Quit", m.env.ConfirmLeaving(tea.Quit)))
}
