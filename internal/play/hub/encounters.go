package hub

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
)

// maxEncounters is two full rooms.
const maxEncounters = 32

// An Encounter is the last round in which a member saw someone play, or heard them speak.
type Encounter struct {
	Person room.Person
	Round  int64
}

// Encounters returns the latest, the oldest first. A report takes its round from them.
func (m *Member) Encounters() []Encounter {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.encounters)
}

// meetPlayers looks at the seats only when the round or its number of people changes. It and meet need the member's lock.
func (m *Member) meetPlayers(frame *room.Frame) {
	if frame.Room.Phase != room.Playing || frame.Room.Round == m.metRound && frame.Room.Players == m.metPlayers {
		return
	}
	m.metRound, m.metPlayers = frame.Room.Round, frame.Room.Players
	for i := range frame.Players {
		m.meet(frame.Players[i].Person, frame.Room.Round)
	}
}

func (m *Member) meet(person room.Person, round int64) {
	if person.ID != 0 && person.ID != m.person.ID && round != 0 {
		others := slices.DeleteFunc(m.encounters, func(e Encounter) bool { return e.Person.ID == person.ID })
		m.encounters = appendRecent(others, Encounter{person, round}, maxEncounters)
	}
}

// noteSaid remembers what a report about a line's speaker would need. It needs the member's lock.
func (m *Member) noteSaid(line room.Event) {
	if line.Channel == room.LobbyChat || line.From.ID == m.person.ID {
		return
	}
	if line.Channel != room.RoomChat || m.frame == nil || !m.frame.Room.Listed {
		m.received.Store(true)
		m.hub.memory.noteReceived(line, m.person.ID)
	}
	if line.Channel == room.DirectChat || line.Old || m.frame == nil {
		return
	}
	if info := &m.frame.Room; info.Phase == room.Playing {
		m.meet(line.From.Person, info.Round)
	} else {
		m.meet(line.From.Person, info.LastResult)
	}
}
