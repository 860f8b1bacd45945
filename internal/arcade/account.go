package arcade

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// Register makes an account for a guest, and signs the visit in to it. It
// refuses with the codes "name_taken" and "bad_name". While the database takes
// no writes, the visit stays a guest and gets a notice instead.
func (v *Visit) Register(ctx context.Context, name string, bot bool) error {
	return v.register(ctx, func() error { return v.Arcade.People.Register(ctx, v.Presence, name, bot) })
}

// RegisterLike registers under a free name like an SSH user name, without asking.
func (v *Visit) RegisterLike(ctx context.Context, user string) error {
	return v.register(ctx, func() error { return v.Arcade.People.RegisterLike(ctx, v.Presence, user) })
}

func (v *Visit) register(ctx context.Context, try func() error) error {
	if err := v.Payer().Spend(limits.Register); err != nil {
		return err
	}
	if err := v.Payer().Check(limits.NewAccount); err != nil {
		return err
	}
	guest := v.Record()
	if err := try(); err != nil || v.Record().Guest() {
		return err
	}
	_ = v.Payer().Spend(limits.NewAccount) // checked above; only accounts made are counted
	return v.signedIn(ctx, guest)
}

// signedIn follows a change of account, which must not end a mute.
func (v *Visit) signedIn(ctx context.Context, former *accounts.Record) error {
	v.choosePayer()
	return v.Arcade.Moderator.CarryMute(ctx, former, v.Record())
}

// ProposeName returns a free name like an SSH user name.
func (v *Visit) ProposeName(ctx context.Context, user string) (string, error) {
	if err := v.Payer().Spend(limits.ProposeName); err != nil {
		return "", err
	}
	return v.Arcade.People.ProposeName(ctx, user), nil
}

// Link is [Arcade.Link] for a visit, which becomes the account's, in the lobby.
func (v *Visit) Link(ctx context.Context, code string) error { return v.link(ctx, code, false) }

// Merge is Link after a refusal with the code "last_device": the present account comes along.
func (v *Visit) Merge(ctx context.Context, code string) error { return v.link(ctx, code, true) }

func (v *Visit) link(ctx context.Context, code string, merge bool) error {
	if err := v.Payer().Spend(limits.Link); err != nil {
		return err
	}
	caller, err := v.Arcade.Link(ctx, v.Payer(), accounts.Linking{Arrival: v.Arrival(), Code: code, Merge: merge, From: v.Presence})
	if err != nil {
		return err
	}
	former := v.Record()
	v.Arcade.People.SignIn(v.Presence, caller)
	return v.signedIn(ctx, former)
}

// account pays for a request that needs an account, and returns that.
func (v *Visit) account(request *limits.Request) (id int64, err error) {
	if err := v.Payer().Spend(request); err != nil {
		return 0, err
	}
	if v.Record().Guest() {
		return 0, refusal.New("guest", "You are a guest, so there is no account to do that with.")
	}
	return v.Record().ID, nil
}

// Rename changes the account's name.
func (v *Visit) Rename(ctx context.Context, name string) error {
	id, err := v.account(limits.Rename)
	if err == nil {
		err = moderation.MaySpeak(v.Presence, "Not renamed")
	}
	if err != nil {
		return err
	}
	return v.Arcade.People.RenameOwn(ctx, id, name)
}

// NameGuest gives a guest a name for the visit, marked as a guest's.
func (v *Visit) NameGuest(ctx context.Context, name string) error {
	err := v.Payer().Spend(limits.Rename)
	if err == nil {
		err = moderation.MaySpeak(v.Presence, "Not renamed")
	}
	if err != nil {
		return err
	}
	return v.Arcade.People.NameGuest(ctx, v.Presence, name)
}

// NewRecoveryCode returns a code that gets the account back with no other device.
func (v *Visit) NewRecoveryCode(ctx context.Context) (string, error) {
	if _, err := v.account(limits.NewRecoveryCode); err != nil {
		return "", err
	}
	return v.Arcade.People.NewRecoveryCode(ctx, v.Presence)
}

// DeleteAccount removes the account, given its name, and closes all its connections.
func (v *Visit) DeleteAccount(ctx context.Context, name string) error {
	id, err := v.account(limits.DeleteAccount)
	if err != nil {
		return err
	}
	return v.Arcade.People.DeleteOwn(ctx, id, v.Person().Name, name)
}

// NewLinkCode returns a code that joins one more key or browser to the account.
func (v *Visit) NewLinkCode() (string, error) {
	id, err := v.account(limits.NewLinkCode)
	if err != nil {
		return "", err
	}
	return v.Arcade.People.NewLinkCode(id)
}

// LinkCode returns the account's code, if one is waiting to be used.
func (v *Visit) LinkCode() (code repository.LinkCode, waiting bool) {
	return v.Arcade.People.LinkCode(v.Record().ID)
}

// Devices lists the account's keys and browsers, and says which is in use.
func (v *Visit) Devices(ctx context.Context) (devices []store.Device, current int64, err error) {
	id, err := v.account(limits.ListDevices)
	if err != nil {
		return nil, 0, err
	}
	devices, err = v.Arcade.People.Devices(ctx, id)
	return devices, v.Device(), err
}

// Unlink removes a device from the account, and closes its connections.
func (v *Visit) Unlink(ctx context.Context, device int64) error {
	id, err := v.account(limits.Unlink)
	if err != nil {
		return err
	}
	return v.Arcade.People.Unlink(ctx, id, device)
}

// Settings returns a copy of the saved settings.
func (v *Visit) Settings() map[string]string { return v.Record().Settings() }

// SaveSetting keeps a setting on the account, or for the visit if it is a
// guest's. An empty value removes it. It does not wait for the database.
func (v *Visit) SaveSetting(name, value string) error {
	if err := v.Payer().Spend(limits.SaveSetting); err != nil {
		return err
	}
	return v.Record().SaveSetting(name, value)
}
