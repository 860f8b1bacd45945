package people

import (
	"testing"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
)

func fromAway(name string) accounts.Arrival {
	arrival := site.ByKey(name)
	arrival.Addr = site.Away
	return arrival
}

func TestOrdersReachEveryNode(t *testing.T) {
	w := start(t)
	boss := w.west.Boss()
	ann, guest := w.east.Player("ann"), w.east.Arrive(fromAway("guest"))
	relayed, cancel := w.east.Moderator.UntilBanned(t.Context(), site.Away)
	defer cancel()
	w.lists(w.west, "ann", guest.Person().Name)

	site.Must(t, site.Err(boss.Announce("Pizza")))
	w.hears(ann, "Pizza")
	for _, target := range []string{guest.Person().Name, site.Away.String()} {
		site.Must(t, site.Err(boss.Mute(t.Context(), moderation.Order{Target: target, Reason: "noise"})))
		w.hears(guest, "You are muted for good. Reason: noise")
		site.Refused(t, w.east.Say(guest, "hello"), "muted", "noise")
		site.Must(t, site.Err(boss.Unmute(t.Context(), target)))
		w.hears(guest, "no longer muted")
	}
	site.Must(t, site.Err(boss.Ban(t.Context(), moderation.Order{Target: site.Away.String()})))
	w.hears(guest, "You are banned")
	w.until("the relay's client to go", func() bool { return relayed.Err() != nil })
	site.Must(t, w.east.Say(ann, "still here"))
	site.Must(t, site.Err(boss.Ban(t.Context(), moderation.Order{Target: "ann"})))
	w.hears(ann, "You are banned")
}

func TestAnEdgeCatchesUpWithOrders(t *testing.T) {
	w := start(t)
	boss := w.west.Boss()
	banned, muted, renamed, deleted := w.east.Player("ann"), w.east.Player("bob"), w.east.Player("cat"), w.east.Player("dan")
	guest := w.east.Arrive(fromAway("guest"))
	relayed, cancel := w.east.Moderator.UntilBanned(t.Context(), site.Away)
	defer cancel()

	site.Must(t, w.east.Say(banned, "rude"))
	w.cutOff(w.east)
	site.Must(t, site.Err(boss.Ban(t.Context(), moderation.Order{Target: "ann"})))
	site.Must(t, site.Err(boss.Ban(t.Context(), moderation.Order{Target: site.Away.String()})))
	site.Must(t, site.Err(boss.Mute(t.Context(), moderation.Order{Target: "bob"})))
	site.Must(t, site.Err(boss.Rename(t.Context(), "cat", "kit", "")))
	site.Must(t, site.Err(boss.Delete(t.Context(), "dan")))
	// The edge comes back to a cluster with no home, and must neither give up nor put anyone out.
	w.west.stop()
	w.home.stop()
	w.east.link.Resume()
	w.hears(renamed, "tournaments are away")
	w.add("home")

	w.hears(banned, "You are banned")
	w.until("her line to go", func() bool { return len(w.east.Hub.LobbyChat()) == 0 })
	w.hears(guest, "You are banned")
	w.hears(muted, "You are muted")
	w.hears(deleted, "the account is gone")
	w.until("the new name", func() bool { return renamed.Person().Name == "kit" })
	w.until("the relay's client to go", func() bool { return relayed.Err() != nil })
	site.Must(t, w.east.Say(renamed, "still here"))
	w.hears(renamed, "still here")
}
