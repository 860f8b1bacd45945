package accounts

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/records"
	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/room"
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
	d.lostDevices(id, "unlinked", "This device was removed from the account.", func(p *Presence) bool { return p.Device() == device })
	return nil
}

// lostDevices closes their connections, and voids the link code, which they may know.
func (d *Directory) lostDevices(id int64, code, reason string, lost func(*Presence) bool) {
	d.setLinkCode(id, records.LinkCode{})
	for _, p := range d.Connections(id) {
		if lost(p) {
			p.Dismiss(code, reason)
		}
	}
	d.changed(id)
}

func (d *Directory) changed(id int64) {
	for _, p := range d.Connections(id) {
		p.Changes.Add(1)
		p.Send(room.Event{Kind: room.Custom, Payload: Changed{}})
	}
}
