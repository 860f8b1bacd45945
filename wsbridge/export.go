package wsbridge

import (
	"encoding/json"
	"io"
	"net/http"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

func (b *Bridge) serveOwnData(w http.ResponseWriter, r *http.Request) {
	caller, err := b.owner(r)
	if err == nil {
		err = b.arcade.Payer(caller).Spend(request.Export.Cost)
	}
	var text string
	if err == nil {
		text, err = b.large(r, b.arcade.Payer(caller), func() (string, error) {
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

// deleteOwnData takes the account's name in the body, since proxies log addresses.
func (b *Bridge) deleteOwnData(w http.ResponseWriter, r *http.Request) {
	caller, err := b.owner(r)
	if err == nil {
		err = b.arcade.Payer(caller).Spend(request.DeleteAccount.Cost)
	}
	var body struct {
		Name string `json:"name"`
	}
	if err == nil && json.NewDecoder(io.LimitReader(r.Body, limits.MaxMessage)).Decode(&body) != nil {
		err = refusal.New("bad_request", `Nothing was deleted: the body is {"name":"YOUR-NAME"}.`)
	}
	if err == nil {
		err = b.arcade.People.DeleteOwn(r.Context(), caller.Account.ID, caller.Account.Name, body.Name)
	}
	if err != nil {
		writeRefusal(w, err)
		return
	}
	writeJSON(w, http.StatusOK, map[string]string{"message": "Your account and its stats have been deleted."})
}

// owner is signedIn for a player's own data, which a ban does not keep from them.
func (b *Bridge) owner(r *http.Request) (accounts.Caller, error) {
	caller, err := b.signedIn(r)
	switch {
	case refusal.Code(err) != "banned":
		return caller, err
	case caller.Account.ID == 0:
		return caller, refusal.New("not_found", "You have no account here, so there is no data to download or delete.")
	}
	return caller, nil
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
