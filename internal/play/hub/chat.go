package hub

import (
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// Say sends a line, which the caller has already cleaned, to a channel. An
// empty channel means wherever the member is. The speaker hears it too.
func (c Commands) Say(channel room.Channel, text string) error {
	m := c.member
	line, open := m.line(room.LobbyChat, room.NewLineID(), text)
	if !open {
		return nil
	}
	switch channel {
	case room.LobbyChat:
	case "", room.RoomChat, room.TeamChat:
		if err := c.sayInRoom(channel, line); !errors.Is(err, room.ErrNotInRoom) {
			return err
		}
		if channel != "" {
			return refusal.New("bad_channel", "You are not in a %s.", channel)
		}
	default:
		return refusal.New("bad_channel", "There is no channel %.20q. The channels are lobby, room, team and direct.", channel)
	}
	m.hub.notePublic(line, "")
	m.hub.lobby.say(m, line)
	m.hub.rooms.Publish(room.HubEvent{Line: &line})
	return nil
}

// sayInRoom also tells the hubs of a line that is public. The two rooms differ if the member has been moved meanwhile.
func (c Commands) sayInRoom(channel room.Channel, line room.Event) error {
	m := c.member
	before, _ := m.link.Room()
	if err := c.rooms.Say(channel, line.Line, line.Text); err != nil {
		return err
	}
	if after, _ := m.link.Room(); before.Listed && after.Name == before.Name && channel != room.TeamChat {
		line.Channel = room.RoomChat
		m.hub.publish(room.HubEvent{Spoken: &room.PublicLine{Room: before.Name, Line: line}})
	}
	return nil
}

// WatchPublicChat has a function called with each line of the lobby, and with each of a public room and that room's name. It must not block.
func (h *Hub) WatchPublicChat(said func(line room.Event, in string)) { h.public.Store(&said) }

func (h *Hub) notePublic(line room.Event, in string) {
	if said := h.public.Load(); said != nil {
		(*said)(line, in)
	}
}

// Tell sends a line to every connection of one person, and back to the speaker.
func (m *Member) Tell(person room.Person, text string) { m.TellWithID(person, room.NewLineID(), text) }

// TellWithID is Tell for a line that has an ID already, since an inbox has it too.
func (m *Member) TellWithID(person room.Person, id, text string) {
	line, open := m.line(room.DirectChat, id, text)
	if !open {
		return
	}
	line.To = room.Party{Person: person}
	m.mu.Lock()
	if m.seat != sim.Nobody {
		line.From.Seat, line.From.Team = m.seat, m.frame.Players[m.seat].Team
	}
	m.mu.Unlock()
	m.hub.publish(room.HubEvent{Line: &line})
	if line.From.ID != person.ID {
		m.Send(line)
	}
}

// Spoke reports whether the member has said anything, to anyone.
func (m *Member) Spoke() bool { return m.spoke.Load() }

// line makes a chat event, and reports whether the member may still send one.
// Talking counts as being at the keyboard.
func (m *Member) line(channel room.Channel, id, text string) (room.Event, bool) {
	m.active.Store(true)
	m.spoke.Store(true)
	m.mu.Lock()
	defer m.mu.Unlock()
	return room.Event{Kind: room.Said, Line: id, Time: time.Now(), Channel: channel, From: room.Party{Person: m.person}, Text: text}, !m.closed
}
