package tui

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// poll takes the member's events and newest frame.
func (s *session) poll() {
	s.latest.Release()
	s.events, s.latest, s.seat = s.member.Poll(s.events[:0])
	for _, event := range s.events {
		s.hear(event, time.Now())
	}
	if clear(s.events); cap(s.events) > 8 {
		s.events = nil
	}
}

func (s *session) hear(event room.Event, now time.Time) {
	switch event.Kind {
	case room.Said, room.Notice:
		s.log.Add(event, now)
		s.announce(event, now)
	case room.Killed:
		if s.match != nil {
			s.match.view.Killed(event, now)
		}
	case room.Entered:
		s.enterRoom(*event.Room, event.Seat)
	case room.Left:
		s.exitRoom()
		s.news = canvas.Warm.Span(event.Text)
	case room.Renamed:
		s.dirty = true
	case room.Closed:
		s.end(event.Text, pick(event.Code == "" || event.Code == "shutdown", 0, 1))
	}
}

// announce shows what must not be missed, also on a page that has no chat.
func (s *session) announce(event room.Event, now time.Time) {
	urgent := event.Kind == room.Notice && event.Code != ""
	switch top := s.top().(type) {
	case *match:
		if urgent {
			top.view.Warn(event.Text, now)
		}
	case *lobby:
		s.dirty = true
	default:
		if urgent || event.Kind == room.Notice && s.match == nil {
			s.news, s.dirty = canvas.Warm.Span(event.Text), true
		} else if event.Channel == room.DirectChat {
			s.news, s.dirty = canvas.Warm.Span(event.From.Label()+" to you: "+event.Text), true
		}
	}
}

// exitRoom goes back to the title, or to the lobby if the player came through it.
func (s *session) exitRoom() {
	keep := 1 + max(0, slices.IndexFunc(s.pages, func(p page) bool { _, ok := p.(*lobby); return ok }))
	if s.match != nil {
		s.pages = slices.Delete(s.pages, keep, len(s.pages))
	}
	s.match, s.drawn, s.dirty = nil, nil, true // not released: the display still has its board
	s.log.Clear()
}
