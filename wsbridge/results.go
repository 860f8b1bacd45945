package wsbridge

import (
	"io"
	"net/http"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

func (b *Bridge) serveResults(w http.ResponseWriter, r *http.Request) {
	b.shareWithOrigin(w, r)
	rounds, err := b.rounds(r)
	switch format := r.URL.Query().Get("format"); {
	case err != nil:
		writeRefusal(w, err)
	case format == "" || format == "json":
		writeJSON(w, http.StatusOK, rounds)
	case format == "csv":
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, stats.RoundsCSV(rounds)) // it fails only if the client has gone
	default:
		writeRefusal(w, refusal.New("bad_option", "The format is json or csv."))
	}
}

func (b *Bridge) rounds(r *http.Request) ([]store.Round, error) {
	caller, err := b.signedIn(r)
	if err == nil {
		err = b.arcade.Payer(caller).Spend(request.Results)
	}
	if err != nil {
		return nil, err
	}
	return b.arcade.Reports.Rounds(r.Context(), r.PathValue("name"), caller.Account.ID, false)
}
