package accounts

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const maxDevices = 32

// Changed is the payload of an event that says that an account's devices or codes
// are not as they were.
type Changed struct{}

// Device returns the ID of the key or browser that signed in, or zero.
func (p *Presence) Device() int64 { return p.identity.Load().device }

// Devices lists an account's keys and browsers.
func (d *Directory) Devices(ctx context.Context, id int64) ([]store.Device, error) {
	devices, err := d.store.Devices(ctx, id)
	return devices, store.Refusal(d.log, err)
}

func (d *Directory) otherDevices(ctx context.Context, id, device int64) ([]store.Device, error) {
	devices, err := d.Devices(ctx, id)
	return slices.DeleteFunc(devices, func(other store.Device) bool { return other.ID == device }), err
}

// Unlink removes a device from a connection's account, which must have another way in, and closes
// its connections. A recovery code that it knows is replaced, and the caller must show the player the new one.
func (d *Directory) Unlink(ctx context.Context, p *Presence, device int64) (recoveryCode string, err error) {
	id := p.Record().ID
	devices, err := d.Devices(ctx, id)
	if err != nil {
		return "", err
	}
	knowsCode := holdsRecoveryCode(devices, device)
	if knowsCode && len(devices) > 1 && (p.Device() == device || p.Device() == 0) {
		return "", errHoldsRecoveryCode
	}
	if err := d.unlink(ctx, id, device); err != nil || !knowsCode {
		return "", err
	}
	if recoveryCode, err = d.newRecoveryCode(ctx, id, p.Device()); err != nil {
		return "", refusal.New("unavailable", "The device was removed, and the recovery code that it knew no longer works. Make a new one.")
	}
	return recoveryCode, nil
}

// A new code is shown only to a device that stays, or whoever has left could come back unseen.
var errHoldsRecoveryCode = refusal.New("holds_recovery_code", "This device knows the account's recovery code, which would stop working. "+
	"Remove it under Account from another of the account's keys or browsers, which then gets a new code.")

func holdsRecoveryCode(devices []store.Device, device int64) bool {
	return slices.ContainsFunc(devices, func(each store.Device) bool { return each.ID == device && each.Recovers })
}

func (d *Directory) unlink(ctx context.Context, id, device int64) error {
	others, err := d.otherDevices(ctx, id, device)
	if err != nil {
		return err
	}
	if len(others) > 0 && !slices.ContainsFunc(others, d.Opens) {
		return refusal.New("last_device", "That is the account's only key that this private server lists, so removing it would lock you out.")
	}
	if err := d.store.Unlink(ctx, id, device); err != nil {
		return store.Refusal(d.log, err)
	}
	d.lostDevices(Dismissal{Account: id, Device: device, Code: "unlinked", Reason: "This device was removed from the account."})
	return nil
}

// A Dismissal closes the connections of one device of an account, or of all.
type Dismissal struct {
	Account int64 `json:"account"`
	Device  int64 `json:"device"`
	All     bool  `json:"all"`
	// Spared is the ID of a connection that stays.
	Spared int64  `json:"spared"`
	Code   string `json:"code"`
	Reason string `json:"reason"`
}

// lostDevices closes their connections, and voids the link code, which they may know.
func (d *Directory) lostDevices(lost Dismissal) {
	d.setLinkCode(lost.Account, repository.LinkCode{})
	d.DismissHere(lost)
	d.peers.Dismiss(lost)
	d.changed(lost.Account)
}

// DismissHere closes those of the connections that are this process's.
func (d *Directory) DismissHere(lost Dismissal) {
	for _, p := range d.Connections(lost.Account) {
		if p.ID != lost.Spared && (lost.All || p.Device() == lost.Device) {
			p.Dismiss(lost.Code, lost.Reason)
		}
	}
}

func (d *Directory) changed(id int64) {
	d.DevicesChangedHere(id)
	d.peers.DevicesChanged(id)
}

// DevicesChangedHere sends [Changed] to an account's connections to this process.
func (d *Directory) DevicesChangedHere(id int64) {
	for _, p := range d.Connections(id) {
		p.Changes.Add(1)
		p.Send(room.Event{Kind: room.Custom, Payload: Changed{}})
	}
}
