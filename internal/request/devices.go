package request

import (
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

var (
	// ListDevices lists the account's keys and browsers.
	ListDevices = define(Row{Action: protocol.ActionListDevices, Who: Account, Cost: limits.Requests.Cost(1)}, listDevices)
	// Unlink removes the device with an ID from the account, and closes its connections.
	Unlink = defineVia(Row{Action: protocol.ActionUnlink, Who: Account, Cost: limits.Requests.Cost(2)}, deviceOf, unlink)
	// NewLinkCode returns a code that joins one more key or browser to the account.
	NewLinkCode = define(Row{Action: protocol.ActionNewLinkCode, Who: Account, Cost: limits.Requests.Cost(1)}, newLinkCode)
	// NewRecoveryCode returns a code that gets the account back with no other device.
	NewRecoveryCode = define(Row{Action: protocol.ActionNewRecoveryCode, Who: Account, Cost: limits.Requests.Cost(2)}, newRecoveryCode)
)

var deviceRows = []*Row{ListDevices.Row, Unlink.Row, NewLinkCode.Row, NewRecoveryCode.Row}

// Devices are an account's keys and browsers.
type Devices struct {
	All []store.Device
	// Current is the ID of the one in use.
	Current int64
	// NewRecoveryCode replaces the one that a removed device knew, and must be shown.
	NewRecoveryCode string

	waiting *protocol.LinkCode
}

func (d Devices) message() proto.Message {
	all := &protocol.DeviceList{LinkCode: d.waiting, NewRecoveryCode: d.NewRecoveryCode}
	for _, device := range d.All {
		all.RecoveryCode = all.RecoveryCode || device.Recovers
		all.Devices = append(all.Devices, &protocol.Device{
			Id: strconv.FormatInt(device.ID, 10), Kind: string(device.Kind), Label: strings.TrimSpace(device.Label + " " + device.Fingerprint),
			Added: device.Added.UTC().Format(time.RFC3339), Current: device.ID == d.Current, KnowsRecoveryCode: device.Recovers,
		})
	}
	return all
}

func listDevices(c *Call, _ *protocol.ListDevices) (devices Devices, err error) {
	devices.Current = c.visit.Device()
	if devices.All, err = c.arcade.People.Devices(c.ctx, c.caller.Account.ID); err != nil {
		return Devices{}, err
	}
	if code, waiting := c.visit.LinkCode(); waiting && c.conn != nil {
		devices.waiting = &protocol.LinkCode{Code: code.Text, Seconds: uint32(time.Until(code.Expires).Seconds())}
	}
	return devices, nil
}

func deviceOf(m *protocol.Unlink) int64 {
	id, _ := strconv.ParseInt(m.Id, 10, 64) // what is no number is zero, which no device has
	return id
}

// unlink answers a message with the devices that are left. A terminal's page asks for them itself.
func unlink(c *Call, device int64) (Devices, error) {
	code, err := c.arcade.People.Unlink(c.ctx, c.visit.Presence, device)
	if err != nil || c.conn == nil {
		return Devices{NewRecoveryCode: code}, err
	}
	left, err := listDevices(c, nil)
	if code != "" { // it is shown only now, so it goes out even without the list
		left.NewRecoveryCode, err = code, nil
	}
	return left, err
}

func newLinkCode(c *Call, _ *protocol.NewLinkCode) (*protocol.LinkCode, error) {
	code, err := c.arcade.People.NewLinkCode(c.caller.Account.ID)
	return &protocol.LinkCode{Code: code, Seconds: uint32(accounts.LinkCodeLife.Seconds())}, err
}

func newRecoveryCode(c *Call, _ *protocol.NewRecoveryCode) (*protocol.RecoveryCode, error) {
	code, err := c.arcade.People.NewRecoveryCode(c.ctx, c.visit.Presence)
	return &protocol.RecoveryCode{Code: code}, err
}
