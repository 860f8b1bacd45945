package limits

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// A Rate is a burst that refills by a count in each period.
type Rate struct {
	burst, count int
	period       time.Duration
}

// none is no limit.
var none Rate

// refill is the rate in words, without its burst.
func (r Rate) refill() string {
	return fmt.Sprintf("%d %s", r.count, map[time.Duration]string{time.Second: "a second", time.Minute: "a minute", time.Hour: "an hour"}[r.period])
}

func (r Rate) times(scale int) Rate { return Rate{r.burst * scale, r.count * scale, r.period} }

func (r Rate) newLimiter() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(float64(r.count)/r.period.Seconds()), r.burst)
}

// The scopes: who shares a rate.
const (
	onePlayer = iota
	allGuests
	wholeAddress
	scopes
)

// A Budget is what some kinds of request draw on together.
type Budget struct {
	// unit is what is counted, and lead begins a refusal.
	unit, lead string
	rates      [scopes]Rate
}

// A Cost is an amount of a budget.
type Cost struct {
	budget *Budget
	amount int
}

// Cost returns so much of the budget.
func (b *Budget) Cost(amount int) Cost { return Cost{b, amount} }

// Times returns the cost of n, which is at most what its budget allows at once.
func (c Cost) Times(n int) Cost { return Cost{c.budget, c.amount * n} }

// Amount returns how much the cost takes, and the name of the budget that it takes it from.
func (c Cost) Amount() (amount int, unit string) { return c.amount, c.budget.unit }

type namedCost struct {
	Cost
	what string
}

// charges are in the order of their declarations.
var charges []namedCost

// budgets are by unit, which is how other nodes name them.
var budgets = map[string]*Budget{}

func budget(unit string, player, guests, address Rate) *Budget {
	budgets[unit] = &Budget{unit, "Slow down", [scopes]Rate{player, guests, address}}
	return budgets[unit]
}

func (b *Budget) refusing(lead string) *Budget {
	b.lead = lead
	return b
}

func (b *Budget) refusal(scope int, r Rate) error {
	whose := [scopes]string{"", " for the guests at your address", " for your address"}[scope]
	return refusal.New("rate_limited", "%s: the limit is %d %s at once%s, then %s.", b.lead, r.burst, b.unit, whose, r.refill())
}

func charge(budget *Budget, amount int, what string) Cost {
	charges = append(charges, namedCost{budget.Cost(amount), what})
	return budget.Cost(amount)
}
