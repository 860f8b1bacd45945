package accounts

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/store"
)

const maxDevices = 32

// Device returns the ID of the key or browser that signed in, or zero.
func (p *Presence) Device() int64 { return p.identity.Load().device }

// Devices lists an account's keys and browsers.
func (d *Directory) Devices(ctx context.Context, id int64) ([]store.Device, error) {
	devices, err := d.store.Devices(ctx, id)
	return devices, refusal.FromStore(d.log, err)
}

// checkRoomFor refuses one more device. A key that the account has is not one more.
func (d *Directory) checkRoomFor(ctx context.Context, id int64, key string) error {
	devices, err := d.Devices(ctx, id)
	if len(devices) < maxDevices || key != "" && slices.ContainsFunc(devices, func(d store.Device) bool { return d.Fingerprint == key }) {
		return err
	}
	return refusal.New("too_many_devices", "An account has at most %d keys and browsers. Remove one under Account first.", maxDevices)
}

// Unlink removes a device from an account, and closes its connections.
func (d *Directory) Unlink(ctx context.Context, id, device int64) error {
	if err := d.store.Unlink(ctx, id, device); err != nil {
		return refusal.FromStore(d.log, err)
	}
	for _, p := range d.Connections(id) {
		if p.Device() == device {
			p.Dismiss("unlinked", "This device was removed from the account.")
		}
	}
	return nil
}
