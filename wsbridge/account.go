package wsbridge

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/internal/limits"
	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/wsbridge/internal/convert"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

// signIn admits a newcomer, or gives a guest an account. A token counts ahead
// of a name, and a connection that has an account keeps it.
func (s *session) signIn(name, token string, bot bool) error {
	if s.visit == nil || s.visit.Person().Guest() && token != "" {
		arrival := s.arrival
		arrival.Token = token
		if err := s.admit(func() (accounts.Caller, error) { return s.arcade.Identify(s.running, arrival) }); err != nil {
			return err
		}
		s.knownToken = token
	}
	switch person := s.visit.Person(); {
	case person.Guest() && name != "":
		return s.visit.Register(s.running, name, bot)
	case person.Guest() && bot && !person.Bot:
		person.Bot = true
		s.visit.Become(person)
	}
	return nil
}

// link works before sign-in too, as it must on a private server.
func (s *session) link(code string) error {
	if s.visit != nil {
		return s.visit.Link(s.running, code)
	}
	return s.admit(func() (accounts.Caller, error) { return s.arcade.Link(s.running, s.stranger, s.arrival, code) })
}

// admit starts a visit, in place of any that the session has as a guest.
func (s *session) admit(identify func() (accounts.Caller, error)) error {
	if err := s.payer().Spend(limits.SignIn); err != nil {
		return err
	}
	s.greeted = true
	s.greeting.Reset(link.Greeting)
	caller, err := identify()
	if refusal.Code(err) == "private" {
		s.barred = err
	}
	if refusal.Code(err) == "banned" {
		s.dismiss(err)
	}
	if err != nil {
		return err
	}
	visit, err := s.arcade.Admit(caller)
	if err != nil {
		return err
	}
	if s.visit != nil {
		s.leaveForGood()
	}
	s.visit = visit
	s.greeting.Stop()
	s.followers.Go(func() { s.follow(visit) })
	return nil
}

func (s *session) leaveForGood() {
	s.visit.Leave()
	s.flush()
	s.visit.Close()
}

func (s *session) welcomeUnless(err error) error {
	if err == nil {
		s.sendWelcome()
	}
	return err
}

func (s *session) sendWelcome() {
	person, settings := s.visit.Person(), s.visit.Settings()
	s.knownToken = s.visit.Arrival().Token
	welcome := &protocol.Welcome{
		Name: person.Name, Token: s.knownToken, Guest: person.Guest(),
		ServerName: s.arcade.Name, Motd: s.arcade.MOTD, SshCommand: s.arcade.Address.SSHCommand(s.arrival), Rtc: s.rtc != nil,
	}
	for _, rules := range s.arcade.Hub.Games() {
		welcome.Games = append(welcome.Games, s.games[rules.Name].info)
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		welcome.Settings = append(welcome.Settings, &protocol.Setting{Name: name, Value: settings[name]})
	}
	if info, dropped, _ := s.visit.Held(); dropped {
		welcome.Held = convert.Room(info)
	}
	s.send(protocol.ActionWelcome, welcome)
}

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
	for _, device := range devices {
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
