package wsbridge

import (
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/protocol"
)

func (s *session) newLinkCode() error {
	code, err := s.visit.NewLinkCode()
	if err == nil {
		s.send(protocol.ActionLinkCode, &protocol.LinkCode{Code: code, Seconds: uint32(accounts.LinkCodeLife.Seconds())})
	}
	return err
}

func (s *session) listDevices() error {
	devices, current, err := s.visit.Devices(s.running)
	if err != nil {
		return err
	}
	list := new(protocol.DeviceList)
	if code, waiting := s.visit.LinkCode(); waiting {
		list.LinkCode = &protocol.LinkCode{Code: code.Text, Seconds: uint32(time.Until(code.Expires).Seconds())}
	}
	for _, device := range devices {
		list.RecoveryCode = list.RecoveryCode || device.Recovers
		list.Devices = append(list.Devices, &protocol.Device{
			Id: strconv.FormatInt(device.ID, 10), Kind: string(device.Kind), Label: strings.TrimSpace(device.Label + " " + device.Fingerprint),
			Added: device.Added.UTC().Format(time.RFC3339), Current: device.ID == current,
		})
	}
	s.send(protocol.ActionDeviceList, list)
	return nil
}

func (s *session) unlink(id string) error {
	device, _ := strconv.ParseInt(id, 10, 64) // what is no number is zero, which no device has
	if err := s.visit.Unlink(s.running, device); err != nil {
		return err
	}
	return s.listDevices()
}

func (s *session) newRecoveryCode() error {
	code, err := s.visit.NewRecoveryCode(s.running)
	if err == nil {
		s.send(protocol.ActionRecoveryCode, &protocol.RecoveryCode{Code: code})
	}
	return err
}
