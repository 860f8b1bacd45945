package room

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A Channel says who hears a line of chat.
type Channel string

const (
	// LobbyChat reaches everyone who is not in a room.
	LobbyChat Channel = "lobby"
	// RoomChat reaches a room's players and spectators.
	RoomChat Channel = "room"
	// TeamChat reaches the speaker's team, and no spectator.
	TeamChat Channel = "team"
	// DirectChat reaches one person.
	DirectChat Channel = "direct"
)

const historyLines = 20

// history is the recent chat of a place, which newcomers are shown. Team and
// direct chat are never in it.
type history []Event

func (h *history) add(line Event) {
	line.Old = true
	*h = append(slices.Delete(*h, 0, max(0, len(*h)+1-historyLines)), line)
}

func (m *Member) replay(lines history) {
	for _, line := range lines {
		m.push(line)
	}
}

// Say sends a line, which the caller has already cleaned, to a channel. An
// empty channel means wherever the member is. The speaker hears it too.
func (m *Member) Say(channel Channel, text string) error {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if channel == "" {
		channel = RoomChat
		if m.room == nil {
			channel = LobbyChat
		}
	}
	line := m.line(channel, text)
	switch {
	case m.closed:
	case channel == LobbyChat:
		line.From = Party{Person: m.person}
		m.hub.history.add(line)
		m.hub.deliver(line, func(to *Member) bool { return to.room == nil || to == m })
	case channel == RoomChat && m.room != nil:
		m.room.history.add(line)
		m.room.broadcast(line)
	case channel == TeamChat && line.From.Team != sim.NoTeam:
		for to := range m.room.audience {
			if to.party().Team == line.From.Team {
				to.push(line)
			}
		}
	case channel == RoomChat || channel == TeamChat:
		return refuse("bad_channel", "You are not in a %s.", channel)
	default:
		return refuse("bad_channel", "There is no channel %.20q. The channels are lobby, room, team and direct.", channel)
	}
	return nil
}

// Tell sends a line to every connection of one person, and back to the speaker.
func (m *Member) Tell(person Person, text string) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if m.closed {
		return
	}
	line := m.line(DirectChat, text)
	line.To = Party{Person: person}
	m.hub.deliver(line, func(to *Member) bool { return to.person.ID == person.ID || to == m })
}

// Ignore hides a person's chat from the member, or shows it again.
func (m *Member) Ignore(id int64, ignored bool) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if !ignored {
		delete(m.ignored, id)
		return
	}
	if m.ignored == nil {
		m.ignored = map[int64]bool{}
	}
	m.ignored[id] = true
	m.events = slices.DeleteFunc(m.events, func(e Event) bool { return e.Kind == Said && e.From.ID == id })
}

// line makes a chat event. Talking counts as being at the keyboard.
func (m *Member) line(channel Channel, text string) Event {
	if m.player != nil {
		m.player.idleTicks = 0
	}
	return Event{Kind: Said, Time: time.Now(), Channel: channel, From: m.party(), Text: text}
}

func (m *Member) party() Party {
	if m.player != nil {
		return m.player.party()
	}
	return Party{Person: m.person}
}

func (h *Hub) deliver(event Event, hears func(*Member) bool) {
	for m := range h.members {
		if hears(m) {
			m.push(event)
		}
	}
}
