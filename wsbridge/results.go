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
	format := r.URL.Query().Get("format")
	switch text, err := b.results(r, format); {
	case err != nil:
		writeRefusal(w, err)
	case format == "csv":
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, text) // it fails only if the client has gone
	default:
		writeJSON(w, http.StatusOK, encodedJSON(text))
	}
}

func (b *Bridge) results(r *http.Request, format string) (string, error) {
	caller, err := b.signedIn(r)
	if err == nil {
		err = b.arcade.Payer(caller).Spend(request.Results)
	}
	if err != nil {
		return "", err
	}
	if format != "" && format != "json" && format != "csv" {
		return "", refusal.New("bad_option", "The format is json or csv.")
	}
	of := store.RoundsOf(r.URL.Query().Get("of"))
	if of != "" && of != store.OfRoom && of != store.OfTournament {
		return "", refusal.New("bad_option", "The rounds are of a room or a tournament.")
	}
	return b.large(r, b.arcade.Payer(caller), func() (string, error) {
		rounds, err := b.arcade.Reports.Rounds(r.Context(), r.PathValue("name"), of, caller.Account.ID, false)
		switch {
		case err != nil:
			return "", err
		case format == "csv":
			return stats.RoundsCSV(rounds), nil
		}
		return jsonText(rounds)
	})
}
