package limits

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func (r Rate) cell() string {
	if r == none {
		return "-"
	}
	return fmt.Sprintf("%d, then %s", r.burst, r.refill())
}

func TestTheManualHasExactlyTheseTables(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	rates := []string{"| budget | one player | the guests at an address | an address |", "| --- | --- | --- | --- |"}
	for _, unit := range slices.SortedFunc(maps.Keys(budgets), func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }) {
		r := budgets[unit].rates
		rates = append(rates, fmt.Sprintf("| %s | %s | %s | %s |", unit, r[onePlayer].cell(), r[allGuests].cell(), r[wholeAddress].cell()))
	}
	costs := []string{"| also paid for | cost | budget |", "| --- | --- | --- |"}
	for _, c := range charges {
		costs = append(costs, fmt.Sprintf("| %s | %d | %s |", c.what, c.amount, c.budget.unit))
	}
	held := []string{"| open at once | limit |", "| --- | --- |"}
	for _, p := range places {
		most := "`--max-per-ip`"
		if p.most > 0 {
			most = fmt.Sprint(p.most)
		}
		held = append(held, fmt.Sprintf("| %s: %s | %s |", p.unit, p.what, most))
	}
	for _, rows := range [][]string{rates, costs, held} {
		if want := "\n\n" + strings.Join(rows, "\n") + "\n\n"; strings.Count(string(manual), want) != 1 {
			t.Errorf("docs/limits.md must have this table:%s", want)
		}
	}
}

func TestAnAddressCanRunOutOfEveryBudget(t *testing.T) {
	for unit, b := range budgets {
		if b.rates[wholeAddress] == none {
			t.Errorf("%s are not limited for an address", unit)
		}
	}
}

func TestEveryChargeCanBePaid(t *testing.T) {
	for _, c := range charges {
		for _, rate := range c.budget.rates {
			if c.amount < 1 || rate != none && rate.burst < c.amount {
				t.Errorf("%s is free, or can never be paid for", c.what)
			}
		}
	}
}
