package engine

import (
	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// Answer takes only the first sound answer to a question.
func (m *Member) Answer(id uint32, answer sim.Answer) error {
	return m.inRoom(func(_ *Room, p *player) error {
		if p == nil {
			return errNotAsked
		}
		return p.take(id, answer)
	})
}

var errNotAsked = refusal.New("not_asked", intake.NotAsked)

func (p *player) take(id uint32, answer sim.Answer) error {
	if p.turn.ID == 0 || p.turn.ID != id || p.answered == id {
		return errNotAsked
	}
	if code, why := intake.CheckAnswer(p.turn, answer); code != "" {
		return &refusal.Error{Code: code, Message: why}
	}
	p.answered, p.answer, p.idleTicks = id, &answer, 0
	return nil
}

// passAnswer hands the round a player's answer, unless its time ran out on the way.
func (p *player) passAnswer(s *stage) {
	if p.answer != nil && s.playing && s.Turn(p.seat).ID == p.answered {
		s.Answer(p.seat, *p.answer)
	}
	p.answer = nil
}

// noteTurns tells each player what the round wants of them after a tick.
func (r *Room) noteTurns(s *stage) {
	for p := range r.everyone {
		p.turn = round.Turn{}
		if s.playing && s.players[p.seat] == p && !p.benched {
			p.turn = s.Turn(p.seat)
		}
		// A limit that outlasts the idle warning is a promise of that much time.
		unhurried := p.turn.Limit > idleLimit-idleWarning
		p.excused = unhurried || p.turn.ID == 0 && (s.Still() || len(r.game.Controls) == 0)
	}
}
