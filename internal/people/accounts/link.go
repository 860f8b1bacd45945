package accounts

import (
	"context"
	"errors"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// A Linking asks to join the account that made a code.
type Linking struct {
	Arrival
	// Code is a link code or a recovery code.
	Code string
	// Merge agrees to merge the arrival's present account, if it could not be reached afterwards.
	Merge bool
	// From is the connection that asks, if it has one. It stays open.
	From *Presence
	// Admit refuses a caller who may not come in.
	Admit func(context.Context, *Caller) error
}

// Link moves an arrival's key or token to another account. An SSH guest gets no
// device. It refuses with the codes "bad_code", "last_device" and "holds_recovery_code".
func (d *Directory) Link(ctx context.Context, l Linking) (Caller, error) {
	text := grouped(l.Code)
	if id, code, err := d.store.TakeLinkCode(ctx, text); err == nil {
		caller, err := d.join(ctx, l, id, maxDevices)
		if err != nil {
			d.setLinkCode(id, code) // it was right, so it may be tried again
		}
		return caller, err
	} else if !errors.Is(err, store.ErrNotFound) {
		return Caller{}, store.Refusal(d.log, err)
	}
	id, holder, err := d.store.FindRecoveryCode(ctx, text)
	if errors.Is(err, store.ErrNotFound) {
		return Caller{}, wrongCode(text)
	} else if err != nil {
		return Caller{}, store.Refusal(d.log, err)
	}
	caller, err := d.join(ctx, l, id, maxDevices+1)
	if err == nil && caller.Account.DeviceID != 0 {
		d.handOverRecovery(ctx, caller.Account, holder, text)
	}
	return caller, err
}

// handOverRecovery notes the device that has used a code as the one that knows it. In a
// full account it removes that holder, or old browsers could lock their owner out.
func (d *Directory) handOverRecovery(ctx context.Context, account store.Account, holder int64, code string) {
	err := d.store.SetRecoveryCode(ctx, account.DeviceID, code)
	if devices, _ := d.store.Devices(ctx, account.ID); err == nil && len(devices) > maxDevices {
		err = d.unlink(ctx, account.ID, holder)
	}
	if err != nil {
		d.log.Warn("a recovery code stays with its earlier device", "name", account.Name, "error", err)
	}
}

func (d *Directory) join(ctx context.Context, l Linking, id int64, mostDevices int) (caller Caller, err error) {
	if caller.Account, err = d.store.ByID(ctx, id); err != nil {
		return Caller{}, store.Refusal(d.log, err)
	}
	if caller.Arrival, err = l.withToken(); err != nil {
		return Caller{}, err
	}
	credential, ok := caller.credential()
	if err := l.Admit(ctx, &caller); err != nil || !ok {
		return caller, err
	}
	former, err := d.Identify(ctx, caller.Arrival)
	if err != nil && refusal.Code(err) != "bad_token" {
		return Caller{}, err
	}
	merging := false
	if former.Account.ID != id {
		if merging, err = d.checkMove(ctx, l, former, caller.Account, mostDevices); err != nil {
			return Caller{}, err
		}
	}
	if merging {
		err = d.store.Merge(ctx, former.Account.ID, id)
	}
	if err == nil {
		caller.Account, err = d.store.Link(ctx, id, credential)
	}
	if err != nil {
		return Caller{}, store.Refusal(d.log, err)
	}
	if from := former.Account; from.ID != id {
		lost := Dismissal{Account: from.ID, Device: from.DeviceID, All: merging, Code: "moved", Reason: "This device now belongs to " + caller.Account.Name + "."}
		if l.From != nil {
			lost.Spared = l.From.ID
		}
		d.lostDevices(lost)
	}
	if merging || d.isGone(ctx, former.Account.ID, id) {
		d.hub.Replace(former.Account.ID, room.Person{ID: id, Name: caller.Account.Name})
	}
	d.changed(id)
	return caller, nil
}

// isGone reports whether the account that a device has left for another went with it, as one that never played does.
func (d *Directory) isGone(ctx context.Context, former, now int64) bool {
	if former == 0 || former == now {
		return false
	}
	_, err := d.store.ByID(ctx, former)
	return errors.Is(err, store.ErrNotFound)
}

// checkMove says whether a device's move takes its former account along, or refuses it.
func (d *Directory) checkMove(ctx context.Context, l Linking, former Caller, to store.Account, mostDevices int) (merging bool, err error) {
	var behind []store.Device
	if from := former.Account; from.ID != 0 {
		if err := l.Admit(ctx, &former); refusal.Code(err) == "banned" {
			return false, err
		}
		if behind, err = d.Devices(ctx, from.ID); err != nil {
			return false, err
		}
		knowsCode := holdsRecoveryCode(behind, from.DeviceID)
		behind = slices.DeleteFunc(behind, func(each store.Device) bool { return each.ID == from.DeviceID })
		if !slices.ContainsFunc(behind, d.Opens) {
			if merging, err = d.checkMerge(ctx, l, from, to, len(behind) > 0); err != nil {
				return false, err
			}
		} else if knowsCode {
			return false, errHoldsRecoveryCode
		}
	}
	devices, err := d.Devices(ctx, to.ID)
	if merging {
		devices = append(devices, behind...)
	}
	if len(devices) >= mostDevices {
		return false, refusal.New("too_many_devices", "An account has at most %d keys and browsers. Remove one under Account first.", maxDevices)
	}
	return merging, err
}

// checkMerge is for an account that would have no way in. One with nothing to lose is merged
// without a question, since the result of its first round may be on its way.
func (d *Directory) checkMerge(ctx context.Context, l Linking, from, to store.Account, hasOtherDevices bool) (bool, error) {
	profile, err := d.store.Profile(ctx, from.Name, 0)
	switch {
	case err != nil:
		return false, store.Refusal(d.log, err)
	case len(profile.Games) == 0 && !hasOtherDevices:
		return from.Bot == to.Bot, nil
	case from.Bot != to.Bot:
		return false, refusal.New("cannot_merge", "This is the only way into %s, and a bot's account cannot be merged with a person's. Link another device to it first, or delete it.", from.Name)
	case !l.Merge:
		return false, refusal.New("last_device", "This is the only way into %s. Merging adds its stats to %s, and frees the name %[1]s. "+
			"Only the settings and the recovery code of %[2]s are kept.", from.Name, to.Name)
	}
	return true, nil
}
