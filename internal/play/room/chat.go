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

func (h history) replay(to *Member) {
	for _, line := range h {
		to.Send(line)
	}
}

// Say sends a line, which the caller has already cleaned, to a channel. An
// empty channel means wherever the member is. The speaker hears it too.
func (m *Member) Say(channel Channel, text string) (err error) {
	line, open := m.line(channel, text)
	switch {
	case !open:
	case channel != "" && channel != LobbyChat && channel != RoomChat && channel != TeamChat:
		return refuse("bad_channel", "There is no channel %.20q. The channels are lobby, room, team and direct.", channel)
	case channel != LobbyChat && m.toRoom(call{Say: &line}, &err, func(r *room, p *player) error { return r.say(p, line) }):
	case channel == "" || channel == LobbyChat:
		line.Channel = LobbyChat
		m.hub.lobby.say(m, line)
		m.hub.spread(news{Line: &line})
	default:
		return refuse("bad_channel", "You are not in a %s.", channel)
	}
	return err
}

// say takes nil for a spectator.
func (r *room) say(speaker *player, line Event) error {
	if speaker != nil {
		line.From = speaker.party()
	}
	if line.Channel != TeamChat {
		line.Channel = RoomChat
		r.history.add(line)
		r.broadcast(line)
		return nil
	}
	if line.From.Team == sim.NoTeam {
		return refuse("bad_channel", "You are not in a team.")
	}
	for p := range r.everyone {
		if p.member != nil && r.mode.Team(p.seat) == line.From.Team {
			p.member.Send(line)
		}
	}
	return nil
}

// Tell sends a line to every connection of one person, and back to the speaker.
func (m *Member) Tell(person Person, text string) {
	line, open := m.line(DirectChat, text)
	if !open {
		return
	}
	line.To = Party{Person: person}
	m.inRoom(func(_ *room, p *player) {
		if p != nil {
			line.From = p.party()
		}
	})
	m.mu.Lock()
	if m.remote != nil && m.frameSeat != sim.Nobody {
		line.From = m.frame.Players[m.frameSeat].Party
	}
	m.mu.Unlock()
	m.hub.spread(news{Line: &line})
	m.hub.tell(line)
	if line.From.ID != person.ID {
		m.Send(line)
	}
}

func (h *Hub) tell(line Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if who := h.people[line.To.ID]; who != nil {
		for _, to := range who.members {
			to.Send(line)
		}
	}
}

// Ignore hides a person's chat, and notices about them, from the member, or
// shows them again.
func (m *Member) Ignore(id int64, ignored bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !ignored {
		delete(m.ignored, id)
		return
	}
	if m.ignored == nil {
		m.ignored = map[int64]bool{}
	}
	m.ignored[id] = true
	m.events = slices.DeleteFunc(m.events, m.ignores)
}

// Silence keeps rooms from announcing the member's person until a time, since a
// name that comes and goes is a message too. It is not for the chat itself.
func (m *Member) Silence(until time.Time) { m.silenceUntil(until.Unix()) }

func (m *Member) silenceUntil(unix int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.who.silentUntil.Store(unix)
}

// line makes a chat event, and reports whether the member may still send one.
// Talking counts as being at the keyboard.
func (m *Member) line(channel Channel, text string) (Event, bool) {
	m.active.Store(true)
	m.mu.Lock()
	defer m.mu.Unlock()
	return Event{Kind: Said, Time: time.Now(), Channel: channel, From: Party{Person: m.who.person()}, Text: text}, !m.closed
}
