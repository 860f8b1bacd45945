package people

import (
	"fmt"
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestVisitsToAnyNodeAreCountedAndAnyNodeAnswersQueries(t *testing.T) {
	w := start(t)
	counted := func(want string) {
		t.Helper()
		w.until("the sums "+want, func() bool {
			table, err := w.east.Reports.Query(t.Context(), `SELECT total(visits), total(not_alone), total(met), (SELECT count(DISTINCT name) FROM account_days) FROM visits_by_day`)
			return err == nil && fmt.Sprint(table.Rows) == want
		})
	}
	ann := w.east.Player("ann")
	ann.Arrive()
	counted("[[1 0 0 1]]")
	bob := w.west.Player("bob")
	bob.Arrive()
	counted("[[2 2 0 2]]")
	site.Must(t, ann.Join(room.Request{Room: "den"}))
	site.Must(t, bob.Join(room.Request{Room: "den"}))
	counted("[[2 2 2 2]]")

	// The answer is larger than one of this cluster's messages.
	table, err := w.west.Reports.Query(t.Context(), `SELECT 9007199254740993, hex(zeroblob(100000)) FROM accounts`)
	site.Must(t, err)
	site.Want(t, "the answer", fmt.Sprint(table.Rows[1][0], " ", len(table.Rows[1][1].String())), "9007199254740993 200000")
	site.Refused(t, site.Err(w.west.Reports.Query(t.Context(), `SELECT * FROM devices`)), "bad_query", "no such table: devices")
}
