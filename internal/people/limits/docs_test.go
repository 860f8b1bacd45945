package limits

import (
	"fmt"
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
	budgets := []string{"| budget | one player | the guests at an address | an address |", "| --- | --- | --- | --- |"}
	costs := []string{"| request | cost | budget |", "| --- | --- | --- |"}
	for _, r := range table {
		b := r.budget
		row := fmt.Sprintf("| %s | %s | %s | %s |", b.unit, b.rates[onePlayer].cell(), b.rates[allGuests].cell(), b.rates[wholeAddress].cell())
		if !slices.Contains(budgets, row) {
			budgets = append(budgets, row)
		}
		costs = append(costs, fmt.Sprintf("| %s | %d | %s |", r.what, r.cost, b.unit))
	}
	held := []string{"| open at once | limit |", "| --- | --- |"}
	for _, p := range places {
		most := "`--max-per-ip`"
		if p.most > 0 {
			most = fmt.Sprint(p.most)
		}
		held = append(held, fmt.Sprintf("| %s: %s | %s |", p.unit, p.what, most))
	}
	for _, rows := range [][]string{budgets, costs, held} {
		if want := "\n\n" + strings.Join(rows, "\n") + "\n\n"; strings.Count(string(manual), want) != 1 {
			t.Errorf("docs/limits.md must have this table:%s", want)
		}
	}
}

func TestEveryRequestCostsSomethingThatAnAddressCanRunOutOf(t *testing.T) {
	for _, r := range table {
		if r.cost < 1 || r.budget.rates[wholeAddress] == none {
			t.Errorf("%s is not limited for an address", r.what)
		}
		for _, rate := range r.budget.rates {
			if rate != none && rate.burst < r.cost {
				t.Errorf("%s can never be paid for", r.what)
			}
		}
	}
}
