package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Change gives an open tournament another plan, of which what is left out is filled in. Its entrants stay.
func (d *Director) Change(ctx context.Context, by Actor, plan bracket.Plan) error {
	plan, err := d.complete(plan)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	t, err := d.find(ctx, plan.Name)
	if err != nil {
		return err
	}
	d.checkAccounts(ctx, t)
	switch {
	case !t.organisedBy(by):
		return t.errNotOrganiser()
	case t.State != bracket.Open:
		return refusal.New("not_now", "%s is %s, so its options can no longer be changed.", t.Name, t.condition())
	case by.Muted && t.Unlisted && !plan.Unlisted:
		return refusal.New("muted", "You are muted, so you cannot list a tournament.")
	}
	moved := !plan.Schedule.At.Equal(t.Schedule.At)
	if err := plan.Schedule.CheckAhead(time.Now()); err != nil && moved {
		return err
	}
	t.edit()
	if moved {
		t.Reminded = false
	} else if plan.Schedule.Zone == t.Schedule.Zone {
		plan.Schedule.Local = t.Schedule.Local // a form gives back the start, and not a time that the clocks skip
	}
	t.Plan, t.Rated = plan, !plan.Unlisted && (t.Rated || by.Admin && by.ID == t.Organiser.ID)
	d.save(t, nil)
	d.logOrder(t, by, "set", fmt.Sprintf("%s is now %s.", t.Name, t.summary()))
	return nil
}
