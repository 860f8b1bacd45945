package limits

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A Usage is what has been taken from the budgets of one player or one group.
// Its zero value has taken nothing.
type Usage struct {
	mu       sync.Mutex
	limiters map[*Budget]*rate.Limiter
}

// A Payer is who a request is counted against. Its zero value has no limits.
type Payer struct {
	usages [scopes]*Usage
}

// Spend counts a request. If it refuses, with the code "rate_limited", it has
// counted nothing, so a player past their own limit takes none of the address's.
func (p Payer) Spend(r *Request) error { return p.take(r, r.cost) }

// Check is Spend that counts nothing, for what is counted only by its outcome.
func (p Payer) Check(r *Request) error { return p.take(r, 0) }

func (p Payer) take(r *Request, amount int) error {
	limiters, unlock := p.lock(r.budget)
	defer unlock()
	now := time.Now()
	for s, limiter := range limiters {
		if limiter != nil && limiter.TokensAt(now) < float64(r.cost) {
			return r.budget.refusal(scope(s))
		}
	}
	for _, limiter := range limiters {
		if limiter != nil {
			limiter.ReserveN(now, amount)
		}
	}
	return nil
}

// lock returns the limiters of a budget, by scope, with nil where none applies.
func (p Payer) lock(b *Budget) (limiters [scopes]*rate.Limiter, unlock func()) {
	for scope, u := range p.usages {
		if u == nil || b.rates[scope] == none {
			continue
		}
		u.mu.Lock()
		if u.limiters == nil {
			u.limiters = map[*Budget]*rate.Limiter{}
		}
		if u.limiters[b] == nil {
			u.limiters[b] = b.rates[scope].newLimiter()
		}
		limiters[scope] = u.limiters[b]
	}
	return limiters, func() {
		for scope, limiter := range limiters {
			if limiter != nil {
				p.usages[scope].mu.Unlock()
			}
		}
	}
}

// refilled reports whether forgetting the usage would change nothing.
func (u *Usage) refilled() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, limiter := range u.limiters {
		if limiter.Tokens() < float64(limiter.Burst()) {
			return false
		}
	}
	return true
}
