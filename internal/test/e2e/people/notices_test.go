package people

import (
	"context"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestArrivalsAndCallsReachEveryNode(t *testing.T) {
	w := start(t)
	bob := w.west.Player("bob")
	bob.Arrive()
	ann := w.east.Player("ann")
	ann.Arrive()
	w.hears(bob, "ann is here.")

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	call, err := w.home.AwaitCall(ctx, accounts.Caller{Arrival: site.Keyless()}, func() { site.Must(t, w.east.Say(ann, "/call")) })
	site.Must(t, err)
	info, _ := ann.Room()
	site.Want(t, "where the call leads", call.Action, notices.Join(info))
	w.hears(bob, "ann is looking for a game")

	w.lists(w.west, "ann", "bob")
	site.Must(t, w.east.People.SaveSetting(ann.Presence, accounts.SettingPresence, accounts.Offline))
	w.lists(w.west, "bob")
}

func TestAChallengeBringsPeopleOnTwoNodesToOneRatedRoom(t *testing.T) {
	w := start(t)
	ann, bob := w.east.Player("ann"), w.west.Player("bob")
	w.lists(w.west, "ann", "bob")
	site.Must(t, w.east.Say(ann, "/challenge bob"))
	w.hears(bob, "ann challenges you")
	site.Must(t, w.west.Say(bob, "/decline"))
	w.hears(ann, "bob has declined")

	site.Must(t, w.east.Say(ann, "/challenge bob"))
	w.hears(bob, "ann challenges you")
	site.Must(t, w.west.Say(bob, "/accept ann"))
	w.until("a rated round of the two", func() bool {
		hers, _ := ann.Room()
		his, _ := bob.Room()
		return hers.Name == his.Name && ann.InRatedRound() && bob.InRatedRound()
	})
}
