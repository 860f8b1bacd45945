package command

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

func link(ctx context.Context, r request) (answer, error) {
	if r.caller.Key == "" {
		return answer{}, refusal.New("guest", "You have no SSH key to link. Make one with ssh-keygen, or enter the code in the menu, which signs in that one visit.")
	}
	caller, err := r.arcade.Link(ctx, r.arcade.Payer(r.caller), accounts.Linking{Arrival: r.caller.Arrival, Code: r.arg(0), Merge: r.has("merge")})
	if refusal.Code(err) == "last_device" {
		err = refusal.New("last_device", "%v\nNothing was changed. To merge them, add --merge.", err)
	}
	if err != nil {
		return answer{}, err
	}
	name := caller.Account.Name
	return answer{fmt.Sprintf("The key %s now plays as %s.\n", caller.Key, name), map[string]string{"name": name, "key": caller.Key}}, nil
}

var errNoAccount = refusal.New("guest", "The key that you came with, if any, has no account here. The command help shows which it is.")

func export(ctx context.Context, r request) (answer, error) {
	if r.caller.Account.ID == 0 {
		return answer{}, errNoAccount
	}
	data, err := r.arcade.People.Export(ctx, r.caller.Account.ID)
	return answer{string(data) + "\n", json.RawMessage(data)}, err
}

func erase(ctx context.Context, r request) (answer, error) {
	account := r.caller.Account
	if account.ID == 0 {
		return answer{}, errNoAccount
	}
	if err := r.arcade.People.DeleteOwn(ctx, account.ID, account.Name, r.arg(0)); err != nil {
		return answer{}, err
	}
	done := "Deleted " + account.Name + "."
	return answer{done + "\n", map[string]string{"done": done}}, nil
}
