package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/pages"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// poll takes the member's events and newest frame.
func (s *session) poll() {
	s.latest.Release()
	s.events, s.latest, s.seat = s.member.Poll(s.events[:0])
	for _, event := range s.events {
		s.handleEvent(event, time.Now())
	}
	// A game that is waiting has no next tick to show them with.
	s.dirty = s.dirty || len(s.events) > 0 && s.latest != nil && s.standsStill()
	clear(s.events)
	if cap(s.events) > 8 {
		s.events = nil
	}
	if s.match == nil || s.latest == nil {
		return
	}
	changed := s.match.follow(s.latest, s.seat)
	s.followCompany()
	if s.latest.Panel != s.env.Panel || s.latest.Room.Phase != s.env.Room.Phase {
		s.env.Room, s.env.Panel = s.latest.Room, s.latest.Panel
		changed = changed || s.stack.Top() != tea.Model(s.match)
	}
	s.dirty = s.dirty || changed
}

func (s *session) handleEvent(event room.Event, now time.Time) {
	switch event.Kind {
	case room.Said, room.Notice:
		if event.Code == request.OutputCode {
			s.showOutput(event.Text)
			return
		}
		if event.Kind == room.Notice && s.showNotice(event) {
			return
		}
		s.env.Log.Add(event, s.member.Person().Name, now)
		s.announce(event, now)
	case room.Killed:
		if s.match != nil {
			s.match.view.Killed(event, now)
		}
	case room.Entered:
		s.enterRoom(event)
	case room.Left:
		left := s.match
		s.exitRoom()
		if left != nil && left.info.Tournament != "" {
			s.run(s.stack.Open(pages.Tournament(&s.env, left.info.Tournament)))
		}
		s.env.News = canvas.Warm.Span(event.Text)
	case room.Custom:
		if player, ok := event.Payload.(*playback.Player); ok {
			s.openReplay(player)
		}
		if bracket, ok := event.Payload.(*protocol.TournamentStatus); ok {
			s.env.SetBracket(bracket, event.Time)
			s.dirty = true
		}
		if removal, ok := event.Payload.(room.Removal); ok {
			s.removeLines(removal)
		}
		if _, ok := event.Payload.(moderation.MOTDChanged); ok {
			s.dirty = true
		}
		if _, ok := event.Payload.(accounts.SettingChanged); ok {
			s.useSettings(s.env.Visit.Settings())
			s.changed()
		}
	case room.Renamed:
		s.dirty = true
	case room.Closed:
		s.end(event.Text+s.rejoinHint(event), ui.If(event.Code == "" || event.Code == "shutdown", 0, 1))
	}
}

// rejoinHint names the command that leads back to a room or a tournament after a restart.
func (s *session) rejoinHint(closed room.Event) string {
	info, seated, followed := closed.Room, closed.Seat != sim.Nobody, s.env.Bracket.GetTournament()
	entered := slices.Contains(s.env.Bracket.GetOrders(), "withdraw")
	var words []string
	switch {
	case info != nil && info.Tournament != "":
		words = []string{"tournament", ui.If(seated || entered, "play", "watch"), info.Tournament}
	case info != nil:
		words = []string{ui.If(seated || s.match != nil && s.match.view.Queued, info.Game.Name, "watch"), info.Name}
	case closed.Code == "shutdown" && followed != nil && followed.State != "done":
		words = []string{"tournament", ui.If(entered, "play", "watch"), followed.Name}
	default:
		return ""
	}
	return "\nCome back with: " + s.env.Visit.Arcade.Address.SSHCommand(s.env.Visit.Arrival(), words...)
}

// announce shows what must not be missed, also on a page that has no chat.
func (s *session) announce(event room.Event, now time.Time) {
	urgent := event.Kind == room.Notice && event.Code != ""
	direct := event.Channel == room.DirectChat && event.From.ID != s.member.Person().ID
	if direct {
		s.quoted = quotedLine{event.Line, event.From.ID, event.From.Label() + " to you: " + event.Text}
	}
	page, replaying := s.stack.Top().(*replay)
	switch m, playing := s.stack.Top().(*match); {
	case playing:
		if urgent {
			m.view.Warn(event.Text, now)
		} else if direct && m.view.ChatHidden {
			s.env.Unread, s.dirty = s.env.Unread+1, true
		}
	case replaying:
		if urgent || direct {
			page.view.Notice, s.dirty = ui.If(direct, s.quoted.shown, event.Text), true
		}
	case pages.IsLobby(s.stack.Top()):
		if event.Channel != room.LobbyChat || event.From.ID == s.member.Person().ID {
			s.hurryChat()
		}
	case urgent || event.Kind == room.Notice && (s.match == nil || event.From.ID == 0 || event.From.ID == s.member.Person().ID):
		s.env.News, s.dirty = canvas.Warm.Span(event.Text), true
		s.env.Logged = ui.If(s.match != nil, event.Text, "") // a new room starts with no notices
	case direct:
		s.env.Unread++
		s.env.News, s.dirty = canvas.Warm.Span(s.quoted.shown), true
		s.env.Logged = s.env.News.Text
	}
}

// showOutput gives a page to what a command has printed, since the chat has only a few rows.
func (s *session) showOutput(text string) {
	if s.match != nil {
		s.match.releaseKeys()
	}
	s.run(s.stack.Open(pages.Output(&s.env, text)))
	s.dirty = true
}

func (s *session) enterRoom(entered room.Event) {
	if s.match == nil || s.match.info.Name != entered.Room.Name {
		s.exitRoom()
		s.match = newMatch(&s.env, &s.pilot, *entered.Room)
		s.match.act, s.match.dismiss = s.act, s.dismiss
		s.run(s.stack.Open(s.match))
		if entered.Room.Tournament != "" && entered.Seat != sim.Nobody {
			s.ring(matchTitle)
			s.env.News.Text = "" // the last match's would hide whom they play
		}
	}
	s.match.enter(*entered.Room, entered.Seat)
	s.match.view.Queued, s.dirty = entered.Code == "queued", true
	if s.match.view.Queued {
		s.env.News = canvas.Warm.Span(entered.Text)
	}
}

// exitRoom goes back to the title, or to the lobby if the player came through it.
func (s *session) exitRoom() {
	if s.match != nil {
		s.run(s.stack.Return(pages.IsLobby))
		if s.match.chat != nil {
			s.match.chat.Abandon()
		}
	}
	s.match, s.dirty = nil, true // its last frame is not released: the display still has that board
	s.env.Panel = nil
	s.env.AtStake.Store(false)
	s.followNotice()
	s.env.Log.Clear()
}
