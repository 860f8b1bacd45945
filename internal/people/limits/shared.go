package limits

import (
	"math"
	"time"
)

// Debts are what a player has taken from their own budgets on one node, by each
// budget's unit. Packets, which only slow a connection down, are not among them.
type Debts map[string]int

// Share makes a usage that is not yet in use keep count for [Usage.Untold].
func (u *Usage) Share() { u.untold = map[*Budget]int{} }

// Untold returns what has been taken since the last call, and has not refilled.
func (u *Usage) Untold() (debts Debts) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for b, taken := range u.untold {
		lacking := float64(u.limiters[b].Burst()) - u.limiters[b].Tokens()
		if owed := min(taken, int(math.Ceil(lacking))); owed > 0 {
			if debts == nil {
				debts = Debts{}
			}
			debts[b.unit] = owed
		}
	}
	clear(u.untold)
	return debts
}

// Charge counts what the player has taken on another node, even past a limit.
func (u *Usage) Charge(debts Debts) {
	for unit, owed := range debts {
		b := budgets[unit]
		if b == nil {
			continue // of a newer release
		}
		limiters, unlock := Alone(u).lock(b)
		if own := limiters[onePlayer]; own != nil {
			own.ReserveN(time.Now(), min(owed, own.Burst()))
		}
		unlock()
	}
}
