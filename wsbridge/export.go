package wsbridge

import (
	"net/http"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

func (b *Bridge) serveOwnData(w http.ResponseWriter, r *http.Request) {
	caller, err := b.signedIn(r)
	if err == nil {
		err = b.arcade.Payer(caller).Spend(request.Export.Cost)
	}
	var text string
	if err == nil {
		text, err = b.large(r, request.Export.Name, b.arcade.Payer(caller), func() (string, error) {
			data, err := b.arcade.People.Export(r.Context(), caller.Account.ID)
			return string(data) + "\n", err
		})
	}
	if err != nil {
		writeRefusal(w, err)
		return
	}
	writeJSON(w, http.StatusOK, encodedJSON(text))
}

// signedIn returns the player whose token a request carries, if they may come in.
func (b *Bridge) signedIn(r *http.Request) (accounts.Caller, error) {
	if err := b.arcade.Addresses.Guest(b.arrival(r).Addr, nil).Spend(limits.SignIn); err != nil {
		return accounts.Caller{}, err
	}
	caller, err := b.identify(r)
	if err == nil && caller.Account.ID == 0 {
		err = refusal.New("bad_token", "This needs your token, in the header Authorization: Bearer TOKEN.")
	}
	return caller, err
}
