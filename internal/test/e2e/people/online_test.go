package people

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestGuestsAreApartOnEveryNodeAndRun(t *testing.T) {
	w := start(t)
	ids, names := map[int64]bool{}, map[string]bool{}
	come := func(n *node) {
		for range 20 {
			guest := n.Arrive(site.Keyless()).Person()
			if guest.ID > -1<<50 || guest.ID <= -1<<53 || ids[guest.ID] || len(guest.Name) > 16 {
				t.Fatalf("%+v is taken or out of range", guest)
			}
			ids[guest.ID], names[guest.Name] = true, true
		}
	}
	come(w.home)
	come(w.east)
	come(w.west)
	site.Want(t, "names", len(names), 60)
	w.east.stop()
	come(w.add("east"))
}

func TestOneGuestGetsAName(t *testing.T) {
	w := start(t)
	var asking sync.WaitGroup
	var granted atomic.Int32
	for _, guest := range []*arcade.Visit{w.home.Arrive(site.Keyless()), w.east.Arrive(site.Keyless()), w.west.Arrive(site.Keyless())} {
		asking.Go(func() {
			if request.NameGuest.Do(t.Context(), guest, "zed") == nil {
				granted.Add(1)
			}
		})
	}
	asking.Wait()
	site.Want(t, "guests with the name", granted.Load(), 1)
}

func TestTheListCatchesUp(t *testing.T) {
	w := start(t)
	ann, _, _ := w.east.Player("ann"), w.west.Player("bob"), w.home.Player("bob")
	w.lists(w.west, "ann", "bob")
	late := w.add("late")
	w.lists(late, "ann", "bob")
	found, _ := late.People.Online("ANN")
	site.Want(t, "found by name", found.ID, w.id(ann))

	cat := w.east.Player("cat")
	w.lists(w.west, "ann", "bob", "cat")
	w.cutOff(w.east)
	w.lists(w.west, "bob")
	w.lists(w.east, "ann", "cat")
	site.Refused(t, w.east.Say(ann, "/msg bob hello"), "unavailable", "cut off")
	cat.Close()
	w.west.Player("dan")
	w.east.link.Resume()
	w.lists(w.west, "ann", "bob", "dan")
	w.lists(w.east, "ann", "bob", "dan")

	w.east.stop()
	w.lists(late, "bob", "dan")
}

func TestAListOfAnyLengthReachesANewNode(t *testing.T) {
	w := start(t)
	const crowd = 2500 // more than one NATS message holds
	for range crowd {
		w.east.People.Enter(accounts.Caller{Arrival: site.Keyless()})
	}
	late := w.add("late")
	w.until("everyone", func() bool { return len(late.People.EntriesElsewhere()) == crowd })
}

func TestACensusHasEveryNode(t *testing.T) {
	w := start(t)
	w.east.Player("ann").CountSent(7)
	w.home.Player("bob")
	var census stats.Census
	w.until("every node to answer in time", func() bool {
		census = w.west.Reports.Census(t.Context())
		return len(census.Nodes) == 3 && !slices.ContainsFunc(census.Nodes, func(n stats.Node) bool { return n.State == "silent" })
	})
	var got []string
	for _, c := range census.Connections {
		got = append(got, fmt.Sprint(c.Name, " ", c.Node, " ", c.BytesSent))
	}
	for _, n := range census.Nodes {
		got = append(got, fmt.Sprint(n.Name, " ", n.Role, " ", n.Connections, " ", n.State))
	}
	site.Want(t, "the census", fmt.Sprintf("%q", got), `["ann east 7" "bob home 0" "east edge 1 ok" "home edge, home 1 ok" "west all 0 ok"]`)
}

func TestPlayersHearWhatIsAway(t *testing.T) {
	w := start(t)
	ann := w.east.Player("ann")
	w.home.stop()
	w.hears(ann, "stats, replays and tournaments are away")
	w.add("home")
	w.hears(ann, "is back")
	w.broker.Stop(0)
	w.hears(ann, "cut off")
	w.broker.Restart(0)
	w.hears(ann, "is back")
}
