package arcade

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/repository"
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
	v.keepProgress(ctx, former)
	return v.Arcade.Moderator.CarryMute(ctx, former, v.Record())
}

// Link is [Arcade.Link] for a visit, which becomes the account's, in the lobby. With merge,
// as after a refusal with the code "last_device", the present account comes along.
func (v *Visit) Link(ctx context.Context, code string, merge bool) error {
	caller, err := v.Arcade.Link(ctx, v.Payer(), accounts.Linking{Arrival: v.Arrival(), Code: code, Merge: merge, From: v.Presence})
	if err != nil {
		return err
	}
	former := v.Record()
	v.Arcade.People.SignIn(v.Presence, caller)
	v.deliver(ctx)
	return v.signedIn(ctx, former)
}

// LinkCode returns the account's code, if one is waiting to be used.
func (v *Visit) LinkCode() (code repository.LinkCode, waiting bool) {
	return v.Arcade.People.LinkCode(v.Record().ID)
}

// Settings returns a copy of the saved settings.
func (v *Visit) Settings() map[string]string { return v.Record().Settings() }
