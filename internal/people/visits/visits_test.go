package visits_test

import (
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
		}
		guest, late := s.Arrive(site.ByBrowser("")), s.Arrive(site.ByBrowser(""))
		guest.Arrive()
		guest.Drop()
		late.Arrive()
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
		expectSums(t, s, "visits, not_alone, met", "ssh 2 0 0")
		secondWindow.Close()

		bob := s.Arrive(site.ByBrowser(""))
		bob.Arrive()
		expectSums(t, s, "visits, not_alone, met", "ssh 2 1 0, web 1 1 0")

		site.Must(t, bob.Join(room.Request{}))
		time.Sleep(200 * time.Millisecond) // between two of the regular checks
		bob.Close()
		expectSums(t, s, "visits, not_alone, met", "ssh 2 1 1, web 1 1 1")
	})
}
