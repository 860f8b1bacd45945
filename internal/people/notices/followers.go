package notices

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
)

// followersWait is how long an arrival is worth waiting on the database for.
const followersWait = 5 * time.Second

// tellFollowers says that an account has come. It waits for the database, and if that is away, nobody is told.
func (d *Dispatcher) tellFollowers(p *accounts.Presence, payer limits.Payer) {
	ctx, cancel := context.WithTimeout(context.Background(), followersWait)
	defer cancel()
	followers, err := d.people.OnlineFollowers(ctx, p.Record())
	if err != nil || len(followers) == 0 || p.Closed() || p.Record().AppearsOffline() {
		return
	}
	action := AskToPlay(p.Person())
	if info, _ := p.Room(); IsOpen(info) && !p.Onlooker.Load() {
		action = Join(info)
	}
	n := Notice{Kind: Followed, To: accounts.Audience{Anyone: true, AnyOf: followers}, Text: p.Person().Name + ", whom you follow, is here.", Action: action}
	_ = d.Send(p, payer, n) // they did not ask to have it told, so they hear of no refusal
}
