package engine

import (
	"cmp"

	"github.com/hovershell/hovershell/internal/play/grace"
	"github.com/hovershell/hovershell/internal/play/room"
)

// advanceSoloPause pauses a round for a player who is alone in it, or lets it go on.
func (r *Room) advanceSoloPause(s *stage) {
	var asker *player
	for p := range r.everyone {
		if p.asksPause && !p.benched {
			asker = p
		}
	}
	if r.phase != room.Playing || r.pause != nil {
		r.soloPause = grace.Pause{Used: r.soloPause.Used, HeadStart: r.soloPause.HeadStart}
		return
	}
	// A rival who has left a rated round is still compared with whoever stayed.
	alone := asker != nil && r.people() == 1 && r.Tournament == "" && !r.Ladder && (!r.Rated || len(r.entrants) <= 1)
	was := r.soloPause.Phase
	why := r.soloPause.Advance(grace.Situation{
		Asked: asker != nil, Alone: alone, Scored: alone && s.HasScored(asker.seat), Ranked: s.RunIsUnderWay(), Draining: r.engine.draining.Load(),
		TickRate: r.game.TickRate, Countdown: cmp.Or(r.mode.Countdown, r.game.Countdown),
	})
	if why != "" && asker.member != nil {
		asker.member.send(room.Event{Kind: room.Notice, Code: "pause", Text: why})
	}
	if r.soloPause.Phase != was {
		r.hooks.Changed()
	}
}
