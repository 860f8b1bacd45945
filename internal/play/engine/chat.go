package engine

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// Say is for the room's channel, or the team's.
func (m *Member) Say(channel room.Channel, id, text string) error {
	return m.inRoom(func(r *Room, _ *player) error {
		return r.say(room.Event{Kind: room.Said, Time: time.Now(), Channel: channel, From: m.party(), Line: id, Text: text})
	})
}

func (r *Room) say(line room.Event) error {
	if line.Channel != room.TeamChat {
		line.Channel = room.RoomChat
		r.history.Add(line)
		r.broadcast(line)
		return nil
	}
	if line.From.Team == sim.NoTeam {
		return refusal.New("bad_channel", "You are not in a team.")
	}
	for p := range r.everyone {
		if p.member != nil && r.mode.Team(p.seat) == line.From.Team {
			p.member.send(line)
		}
	}
	return nil
}
