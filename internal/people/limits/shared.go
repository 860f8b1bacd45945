package limits

import (
	"math"
	"time"
)

// Spending is what a player has taken from their own budgets on one node, by each
// budget's unit. Packets, which only slow a connection down, are not part of it.
type Spending map[string]int

// Share makes a usage that is not yet in use keep count for [Usage.TakeUnshared].
func (u *Usage) Share() { u.unshared = map[*Budget]int{} }

// TakeUnshared returns what has been taken since the last call, and has not refilled.
func (u *Usage) TakeUnshared() (spent Spending) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for b, taken := range u.unshared {
		lacking := float64(u.limiters[b].Burst()) - u.limiters[b].Tokens()
		if amount := min(taken, int(math.Ceil(lacking))); amount > 0 {
			if spent == nil {
				spent = Spending{}
			}
			spent[b.unit] = amount
		}
	}
	clear(u.unshared)
	return spent
}

// Charge counts what the player has taken on another node, even past a limit.
func (u *Usage) Charge(spent Spending) {
	for unit, amount := range spent {
		b := budgets[unit]
		if b == nil {
			continue // of a newer release
		}
		limiters, unlock := Alone(u).lock(b)
		if own := limiters[onePlayer]; own != nil {
			own.ReserveN(time.Now(), min(amount, own.Burst()))
		}
		unlock()
	}
}
