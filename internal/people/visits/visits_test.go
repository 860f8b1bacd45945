package visits_test

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
)

func expectSums(t *testing.T, s site.Site, columns, want string) {
	t.Helper()
	time.Sleep(5 * time.Second)
	table, err := s.Reports.Query(t.Context(), `SELECT group_concat(concat_ws(' ', client, `+columns+`), ', ') FROM visits_by_day`)
	site.Must(t, err)
	site.Want(t, columns, table.Rows[0][0].String(), want)
}

func TestVisitsAreCountedByClientAndAsNewOrReturning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{})
		for range 3 {
			ada := s.Player("ada")
			ada.Arrive()
			ada.Arrive()
			ada.Close()
			ada.Drop()
			time.Sleep(time.Hour)
		}
		guest, late := s.Arrive(site.ByBrowser("")), s.Arrive(site.ByBrowser(""))
		guest.Arrive()
		late.Arrive()
		guest.Drop()
		site.Must(t, late.Register(t.Context(), "late", false))

		s.Arrive(site.ByBrowser("")).Drop() // a preview
		bot := s.Arrive(site.ByBrowser(""))
		site.Must(t, bot.Register(t.Context(), "hal", true))
		bot.Arrive()
		expectSums(t, s, "visits, new_visits, returning_visits, players, new_players, guests, not_alone", "ssh 3 1 2 1 1 0 0, web 2 2 0 1 1 1 0")
	})
}

func TestAVisitMeetsOnlyAnotherPersonInItsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{})
		ada, secondWindow := s.Player("ada"), s.Player("ada")
		ada.Arrive()
		secondWindow.Arrive()
		site.Must(t, ada.Join(room.Request{}))
		expectSums(t, s, "visits, not_alone, met", "ssh 1 0 0")
		secondWindow.Close()

		bob := s.Arrive(site.ByBrowser(""))
		bob.Arrive()
		expectSums(t, s, "visits, not_alone, met", "ssh 1 1 0, web 1 1 0")

		site.Must(t, bob.Join(room.Request{}))
		time.Sleep(200 * time.Millisecond) // between two of the regular checks
		bob.Close()
		expectSums(t, s, "visits, not_alone, met", "ssh 1 1 1, web 1 1 1")
	})
}

func TestAVisitGoesOnAcrossConnections(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{})
		token := ""
		for i := range 5 {
			page := s.Arrive(site.ByBrowser(token))
			page.Arrive()
			if i == 2 {
				site.Must(t, page.Register(t.Context(), "ada", false))
				token = page.Arrival().Token
			}
			page.Drop()
			time.Sleep(20 * time.Minute)
		}
		expectSums(t, s, "visits, returning_visits, players, guests", "web 1 0 1 1")

		guest, linked := s.Arrive(site.ByBrowser("")), s.Arrive(site.ByBrowser(token))
		guest.Arrive()
		linked.CountAs(guest)
		guest.Close()
		linked.Arrive()
		other := site.ByBrowser("")
		other.Addr = netip.MustParseAddr("192.0.2.77")
		s.Arrive(other).Arrive()
		expectSums(t, s, "visits, returning_visits, not_alone, guests", "web 3 0 2 1")
	})
}

func TestSomeoneWhoStaysConnectedCountsOnTheDaysOnWhichTheyPlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{})
		ada := s.Player("ada")
		ada.Arrive()
		time.Sleep(49 * time.Hour)
		site.Must(t, ada.Join(room.Request{}))
		expectSums(t, s, "day, visits, players, new_players", "ssh 2000-01-01 1 1 1, ssh 2000-01-03 0 1 0")
	})
}
