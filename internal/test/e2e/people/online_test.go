package people

import (
	"testing"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestFollowersAndHomeScreensKnowOfOtherNodes(t *testing.T) {
	w := start(t)
	w.east.Player("ann").Close()
	bob := w.west.Player("bob")
	bob.Arrive()
	site.Must(t, w.west.Say(bob, "/follow ann"))
	w.lists(w.east, "bob")

	ann := w.east.Player("ann")
	ann.Arrive()
	w.hears(bob, "ann, whom you follow, is here.")
	for _, name := range []string{"", "secret"} {
		site.Must(t, ann.Join(room.Request{Room: name}))
		want := accounts.Whereabouts{Game: "push", Mode: "solo"}
		if name == "" {
			info, _ := ann.Room()
			want.Room = info.Name
		}
		host.Eventually(t, "ann's room on the other edge", func() bool { return w.west.RecentActivity().Visitors[0].Whereabouts == want })
	}
}
