package wsbridge

import (
	"context"
	"maps"
	"slices"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

// SignIn admits a newcomer, or gives a guest an account. A token counts ahead
// of a name, and a connection that has an account keeps it.
func (s *session) SignIn(ctx context.Context, name, token, newToken string, bot bool) error {
	if token == "" && newToken != "" && (s.visit == nil || s.visit.Person().Guest()) {
		if _, err := s.arcade.People.Identify(ctx, accounts.Arrival{Token: newToken}); err == nil {
			token = newToken // an earlier try made the account
		}
	}
	if s.visit == nil || s.visit.Person().Guest() && token != "" {
		arrival := s.arrival
		arrival.Token = token
		if err := s.admit(func() (accounts.Caller, error) { return s.arcade.Identify(ctx, arrival) }); err != nil {
			return err
		}
		s.knownToken = token
	}
	switch person := s.visit.Person(); {
	case person.Guest() && name != "":
		s.visit.ProposeToken(newToken)
		return s.visit.Register(ctx, name, bot)
	case person.Guest() && bot && !person.Bot:
		person.Bot = true
		s.visit.Become(person)
	}
	return nil
}

func (s *session) SignInByCode(ctx context.Context, m *protocol.Link) error {
	linking := accounts.Linking{Arrival: s.arrival, Code: m.Code, Merge: m.Merge}
	linking.NewToken = m.NewToken
	return s.admit(func() (accounts.Caller, error) { return s.arcade.Link(ctx, s.stranger, linking) })
}

// admit starts a visit, in place of any that the session has as a guest.
func (s *session) admit(identify func() (accounts.Caller, error)) error {
	if err := s.Payer().Spend(limits.SignIn); err != nil {
		return err
	}
	s.greeted = true
	s.greeting.Reset(link.Greeting)
	caller, err := identify()
	if refusal.Code(err) == "private" {
		s.barred = err
	}
	if refusal.Code(err) == "banned" {
		s.dismiss(s.serving.id, err)
	}
	if err != nil {
		return err
	}
	visit, err := s.arcade.Admit(caller)
	if refusal.Code(err) == "shutdown" && s.visit == nil {
		s.dismiss(s.serving.id, err) // so that it dials again, and reaches another node
	}
	if err != nil {
		return err
	}
	if s.visit != nil {
		visit.CountAs(s.visit)
		s.leaveForGood()
	}
	s.visit = visit
	s.greeting.Stop()
	s.followers.Go(func() { s.follow(visit) })
	return nil
}

func (s *session) leaveForGood() {
	if s.view.replay != nil {
		s.StopReplay()
		s.send(protocol.ActionLeft, &protocol.Left{})
	}
	s.visit.Leave()
	s.flush()
	s.visit.Close()
}

func (s *session) SendNewToken() {
	if s.visit != nil && s.visit.Arrival().Token != s.knownToken {
		s.send(protocol.ActionWelcome, s.Welcome())
	}
}

func (s *session) Welcome() *protocol.Welcome {
	person, settings := s.visit.Person(), s.visit.Settings()
	s.knownToken = s.visit.Arrival().Token
	welcome := &protocol.Welcome{
		Name: person.Name, Token: s.knownToken, Guest: person.Guest(),
		ServerName: s.arcade.Name, Motd: s.visit.MOTD(), SshCommand: s.arcade.Address.SSHCommand(s.arrival), Rtc: s.rtc != nil,
		Private: s.arcade.Private,
	}
	games := s.arcade.Hub.Games()
	welcome.Commands = request.Completions(games, s.visit.Admin())
	for i := range games {
		welcome.Games = append(welcome.Games, s.games[games[i].Name].describe(&games[i]))
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		welcome.Settings = append(welcome.Settings, &protocol.Setting{Name: name, Value: settings[name]})
	}
	if info, dropped, _ := s.visit.Held(); dropped {
		welcome.Held = convert.Room(info)
	}
	return welcome
}
