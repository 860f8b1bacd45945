package arcade

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// recheckKey is how often, at most, offers to others make a waiting shell look whether its key has got an account.
const recheckKey = time.Minute

// Arrive is for a front end to call once it knows that the visit is no preview. It waits for the
// database, which may have messages for the player. See [notices.Dispatcher.Arrive].
func (v *Visit) Arrive() {
	v.Arcade.visits.Begin(v.Presence, v.returning)
	v.Arcade.Notices.Arrive(v.Presence, v.Payer())
	v.deliver(context.Background())
	v.Arcade.Moderator.RemindOfReports(context.Background(), v.Presence)
}

// CountAs makes the host's stats take this visit for the rest of one that it replaces. Call it before that one ends.
func (v *Visit) CountAs(former *Visit) { v.Arcade.visits.Replace(former.Presence, v.Presence) }

// AwaitCall returns the next call, challenge or invitation that is meant for someone who
// has no visit. It calls listening once none can be missed.
func (a *Arcade) AwaitCall(ctx context.Context, caller accounts.Caller, listening func()) (notices.Notice, error) {
	waiter := a.Notices.NewWaiter(caller.Account.ID)
	defer waiter.Close()
	listening()
	offered := waiter.Offered()
	var rested <-chan time.Time
	for {
		var heard []notices.Notice
		select {
		case <-ctx.Done():
			return notices.Notice{}, context.Cause(ctx)
		case <-rested:
			offered = waiter.Offered()
			continue
		case call := <-waiter.Calls():
			heard = append(heard, *call)
		case <-offered:
		}
		// In hours of waiting they may have signed up, been banned, or ignored someone.
		if now, err := a.Identify(ctx, caller.Arrival); err == nil {
			caller = now
		} else if refusal.Code(err) != "unavailable" {
			return notices.Notice{}, err
		}
		switch own := caller.Account; {
		case own.ID != 0:
			for _, n := range append(heard, waiter.Offers(own.ID)...) {
				if n.MayReach(a.People.Record(own)) {
					return n, nil
				}
			}
		case len(heard) > 0:
			return heard[0], nil
		default:
			offered, rested = nil, time.After(recheckKey)
		}
	}
}
