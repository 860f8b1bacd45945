package engine

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// difficulty is that of someone alone in a quick match. Once another has played, it is zero for the rest of the round.
func (r *Room) difficulty() (d spec.Difficulty) {
	if r.HasUsualBots(r.mode) && r.people() == 1 && (len(r.entrants) <= 1 || r.phase == room.Results) {
		for p := range r.everyone {
			if p.member != nil {
				d = p.member.origin.Bots
			}
		}
	}
	return d
}

// followResults takes up the levels that the stored result has earned.
func (r *Room) followResults(s *stage) {
	for p := range r.everyone {
		if r.phase == room.Results && s.stakes != nil && p.member != nil {
			if i := s.result.Find(p.id, p.seat); i >= 0 {
				(*s.stakes.Load())[i].Gains.Adjust(&p.member.origin.Bots)
			}
		}
	}
	r.panelStale = r.panelStale || r.panel != nil && r.panel.Bots != r.difficulty()
}

func (r *Room) chooseBots(m *Member, words []string) error {
	level, err := spec.ParseBots(words...)
	if !r.HasUsualBots(r.mode) {
		return refusal.New("bad_command", "/bots is for a quick match with the usual bots. In a private room, use /set bots LEVEL.")
	} else if err == nil {
		m.origin.Bots.Chosen = level
		m.notice("Whenever you are alone in a quick match, its bots are now " + m.origin.Bots.String() + ".")
	}
	return err
}
