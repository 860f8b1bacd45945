package arcade

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Arrive is for a front end to call once it knows that the visit is no preview. It waits for the
// database, which may have messages for the player. See [notices.Dispatcher.Arrive].
func (v *Visit) Arrive() {
	v.Arcade.Notices.Arrive(v.Presence, v.Payer())
	v.deliver(context.Background())
}

// AwaitCall returns the next call, challenge or invitation that is meant for someone who
// has no visit. It calls listening once none can be missed.
func (a *Arcade) AwaitCall(ctx context.Context, caller accounts.Caller, listening func()) (notices.Notice, error) {
	waiter := a.Notices.NewWaiter(caller.Account.ID)
	defer waiter.Close()
	listening()
	for {
		select {
		case <-ctx.Done():
			return notices.Notice{}, context.Cause(ctx)
		case n := <-waiter.Heard():
			if wanted, err := a.endsWait(ctx, caller, n); wanted || err != nil {
				return *n, err
			}
		}
	}
}

// endsWait looks the caller up again, since in hours of waiting they may have been banned, or have ignored someone.
func (a *Arcade) endsWait(ctx context.Context, caller accounts.Caller, n *notices.Notice) (bool, error) {
	switch now, err := a.Identify(ctx, caller.Arrival); {
	case err == nil:
		caller = now
	case refusal.Code(err) != "unavailable":
		return false, err
	}
	own := caller.Account
	if own.ID == 0 {
		return n.Kind == notices.Call, nil
	}
	return (n.Kind == notices.Call || n.To.ID == own.ID) && own.ID != n.From.ID && !a.People.Record(own).Ignores(n.From.ID), nil
}
