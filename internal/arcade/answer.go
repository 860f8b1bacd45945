package arcade

import (
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/sim"
)

// Answer answers a game's question. A game may show a typed line to anyone, so
// someone who is muted can only choose.
func (v *Visit) Answer(id uint32, answer sim.Answer) error {
	if err := v.Payer().Spend(limits.Answer); err != nil {
		return err
	}
	if answer.Line != "" {
		if err := moderation.MaySpeak(v.Presence, "Not sent"); err != nil {
			return err
		}
	}
	return v.Member.Answer(id, answer)
}
