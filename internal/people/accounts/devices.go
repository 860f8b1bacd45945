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
	return devices, refusal.FromStore(d.log, err)
}

func (d *Directory) otherDevices(ctx context.Context, id, device int64) ([]store.Device, error) {
	devices, err := d.Devices(ctx, id)
	return slices.DeleteFunc(devices, func(other store.Device) bool { return other.ID == device }), err
}

// Unlink removes a device from an account that has another way in, and closes its connections.
func (d *Directory) Unlink(ctx context.Context, id, device int64) error {
	others, err := d.otherDevices(ctx, id, device)
	if err != nil {
		return err
	}
	if len(others) > 0 && !slices.ContainsFunc(others, d.Opens) {
		return refusal.New("last_device", "That is the account's only key that this private server lists, so removing it would lock you out.")
	}
	if err := d.store.Unlink(ctx, id, device); err != nil {
		return refusal.FromStore(d.log, err)
	}
	d.lostDevices(dismissal{Account: id, Device: device, Code: "unlinked", Reason: "This device was removed from the account."})
	return nil
}

// A dismissal closes the connections of one device of an account, or of all.
type dismissal struct {
	Account, Device int64
	All             bool
	// Spared is the ID of a connection that stays.
	Spared       int64
	Code, Reason string
}

// lostDevices closes their connections, and voids the link code, which they may know.
func (d *Directory) lostDevices(lost dismissal) {
	d.setLinkCode(lost.Account, repository.LinkCode{})
	d.orders.dismiss(lost)
	d.changed(lost.Account)
}

func (d *Directory) dismissHere(lost dismissal) {
	for _, p := range d.Connections(lost.Account) {
		if p.ID != lost.Spared && (lost.All || p.Device() == lost.Device) {
			p.Dismiss(lost.Code, lost.Reason)
		}
	}
}

func (d *Directory) changed(id int64) { d.orders.changed(id) }

func (d *Directory) changedHere(id int64) {
	for _, p := range d.Connections(id) {
		p.Changes.Add(1)
		p.Send(room.Event{Kind: room.Custom, Payload: Changed{}})
	}
}
