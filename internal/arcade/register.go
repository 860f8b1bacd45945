package arcade

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/store"
)

const maxNameWidth = 16

// CanRegister reports whether the visit is a guest who could have an account.
// Over SSH that takes a key.
func (v *Visit) CanRegister() bool {
	arrival := v.Arrival()
	return v.Person().Guest() && (arrival.Via == ViaWeb || arrival.Key != "")
}

// Register makes an account for a guest, and signs the visit in to it. It
// refuses with the codes "name_taken", "bad_name" and "rate_limited". While the
// database takes no writes, the visit stays a guest and gets a notice instead.
func (v *Visit) Register(ctx context.Context, name string, bot bool) error {
	a := v.Arcade
	if !v.CanRegister() {
		return refuse("bad_message", "Only a guest with an SSH key or a browser can make an account.")
	}
	arrival := v.Arrival()
	if err := cmp.Or(v.act(), a.addresses.take(arrival.Addr, newAccount, 0)); err != nil {
		return err
	}
	if arrival.Via == ViaWeb {
		arrival.Token = rand.Text()
	}
	credential, _ := arrival.credential()
	account, err := a.Store.Register(ctx, strings.TrimSpace(name), bot, credential)
	if errors.Is(err, store.ErrUnavailable) {
		v.guest.Bot = bot
		v.Become(v.guest)
		v.notify("Names cannot be saved just now, so you play as %s.", v.guest.Name)
		return nil
	}
	if err != nil {
		return a.explain(err)
	}
	_ = a.addresses.take(arrival.Addr, newAccount, 1) // checked above; only accounts made are counted
	a.Log.Info("account made", "name", account.Name, "via", arrival.Via)
	settings := v.Settings()
	v.signIn(Caller{Arrival: arrival, Account: account})
	for name, value := range settings {
		v.keepSetting(name, value)
	}
	return nil
}

// RegisterLike registers under [Arcade.ProposeName], without asking.
func (v *Visit) RegisterLike(ctx context.Context, user string) error {
	err := v.Register(ctx, v.Arcade.ProposeName(ctx, user), false)
	// Several newcomers with one user name may be offered the same number.
	for tries := 0; Code(err) == "name_taken" && tries < 10; tries++ {
		err = v.Register(ctx, v.Arcade.ProposeName(ctx, user), false)
	}
	return err
}

// ProposeName returns a free name for an SSH user name: itself, itself with a
// number, or a made-up one if it is unusable.
func (a *Arcade) ProposeName(ctx context.Context, user string) string {
	if store.CheckName(user) != nil {
		user = pick(adjectives) + "-" + pick(nouns)
	}
	name := user
	for number := 2; number < 1e6; number = nextNumber(number) {
		if _, err := a.Store.Named(ctx, name); err != nil {
			break
		}
		suffix := strconv.Itoa(number)
		name = ansi.Truncate(user, maxNameWidth-len(suffix), "") + suffix
	}
	if store.CheckName(name) != nil { // cutting or numbering broke a rule of its script
		return a.ProposeName(ctx, "")
	}
	return name
}

// nextNumber counts to 10 and then leaps, so that a common name needs few look-ups.
func nextNumber(number int) int {
	if number < 10 {
		return number + 1
	}
	return number + 1 + randomBelow(number)
}

// Rename changes the account's name.
func (v *Visit) Rename(ctx context.Context, name string) error {
	id, err := v.accountAction()
	if err != nil {
		return err
	}
	return v.Arcade.rename(ctx, id, name)
}

func (a *Arcade) rename(ctx context.Context, id int64, name string) error {
	name = strings.TrimSpace(name)
	if err := a.Store.Rename(ctx, id, name); err != nil {
		return a.explain(err)
	}
	a.Hub.Rename(id, name)
	return nil
}

// accountAction returns the visit's account, if it has one and may act now.
func (v *Visit) accountAction() (int64, error) {
	person := v.Person()
	if person.Guest() {
		return 0, refuse("guest", "You are a guest, so there is no account to do that with.")
	}
	return person.ID, v.act()
}

// ProposeRoom returns a name for a private room that is hard to guess.
func ProposeRoom() string {
	return fmt.Sprintf("%s-%s-%s", pick(adjectives), pick(nouns), strings.ToLower(randomCode(6)))
}
