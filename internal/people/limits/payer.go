package limits

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A Usage is what has been taken from the budgets of one player or one group.
// Its zero value has taken nothing.
type Usage struct {
	scale int // of the rates, if above one

	mu       sync.Mutex
	limiters map[*Budget]*rate.Limiter
	unshared map[*Budget]int // nil unless it is shared
}

// A Payer is who a request is counted against. Its zero value has no limits.
type Payer struct {
	usages [scopes]*Usage
}

// Alone returns the payer for a player whose address does not count.
func Alone(own *Usage) Payer { return Payer{[scopes]*Usage{own}} }

// Address returns what all the payers of one address have in common, or nil if theirs does not count.
func (p Payer) Address() *Usage { return p.usages[wholeAddress] }

// Spend counts a request. If it refuses, with the code "rate_limited", it has
// counted nothing, so a player past their own limit takes none of the address's.
func (p Payer) Spend(c Cost) error { return p.take(c, c.amount) }

// Check is Spend that counts nothing, for what is counted only by its outcome.
func (p Payer) Check(c Cost) error { return p.take(c, 0) }

// Owe counts what has been done already, n times. It may leave a debt, which
// later requests wait out; no more is added to one.
func (p Payer) Owe(c Cost, n int) { _ = p.take(c, n*c.amount) }

// Wait counts a request n times, and returns when the budget covers it. Those
// who share a budget take turns. A player waits out their own limit first, and
// so holds up nobody else with it.
func (p Payer) Wait(c Cost, n int) {
	limiters, unlock := p.lock(c.budget)
	unlock()
	for _, limiter := range limiters {
		if limiter != nil {
			time.Sleep(limiter.ReserveN(time.Now(), min(n*c.amount, limiter.Burst())).Delay())
		}
	}
}

func (p Payer) take(c Cost, amount int) error {
	limiters, unlock := p.lock(c.budget)
	defer unlock()
	now := time.Now()
	for s, limiter := range limiters {
		if limiter != nil && limiter.TokensAt(now) < float64(c.amount) {
			return c.budget.refusal(s, p.usages[s].rate(c.budget, s))
		}
	}
	for _, limiter := range limiters {
		if limiter != nil {
			limiter.ReserveN(now, min(amount, limiter.Burst()))
		}
	}
	if own := p.usages[onePlayer]; limiters[onePlayer] != nil && own.unshared != nil {
		own.unshared[c.budget] += amount
	}
	return nil
}

// lock returns the limiters of a budget, by scope, with nil where none applies.
func (p Payer) lock(b *Budget) (limiters [scopes]*rate.Limiter, unlock func()) {
	for s, u := range p.usages {
		if u == nil || b.rates[s] == none {
			continue
		}
		u.mu.Lock()
		if u.limiters == nil {
			u.limiters = map[*Budget]*rate.Limiter{}
		}
		if u.limiters[b] == nil {
			u.limiters[b] = u.rate(b, s).newLimiter()
		}
		limiters[s] = u.limiters[b]
	}
	return limiters, func() {
		for s, limiter := range limiters {
			if limiter != nil {
				p.usages[s].mu.Unlock()
			}
		}
	}
}

func (u *Usage) rate(b *Budget, scope int) Rate { return b.rates[scope].times(max(u.scale, 1)) }

// Refilled reports whether forgetting the usage would change nothing.
func (u *Usage) Refilled() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, limiter := range u.limiters {
		if limiter.Tokens() < float64(limiter.Burst()) {
			return false
		}
	}
	return true
}
