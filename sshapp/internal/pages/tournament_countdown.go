package pages

import (
	"cmp"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// SetBracket takes a tournament's status, which was sent at a time.
func (e *Env) SetBracket(status *protocol.TournamentStatus, sent time.Time) {
	e.Bracket, e.forfeitAt = status, sent.Add(time.Duration(status.ForfeitIn)*time.Second)
}

// countdown is empty unless someone is about to forfeit the player's match.
func (e *Env) countdown(now time.Time) string {
	if e.Bracket.GetForfeitIn() == 0 {
		return ""
	}
	return "Whoever has not come in " + canvas.Clock(max(0, e.forfeitAt.Sub(now).Round(time.Second))) + " forfeits."
}

// WaitingFor is a sentence for a tournament's room in which not all the players are.
func (e *Env) WaitingFor(now time.Time) string {
	called := slices.Contains(e.Bracket.GetOrders(), "play")
	return cmp.Or(e.countdown(now), ui.If(called, e.Bracket.GetNote(), "Waiting for the others."))
}

type countdownTick struct{}

func nextSecond() tea.Cmd { return ui.After(time.Second, func() tea.Msg { return countdownTick{} }) }
