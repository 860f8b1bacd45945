package wsbridge

import (
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

const maxOnlineNames = 100

// answer serves one of the schema's requests. Its error is for the client.
func (s *session) answer(packet protocol.Packet, arrived time.Time) error {
	if packet.Action.FromServer {
		return refusal.New("bad_message", "Only the server sends %s.", packet.Action.Name)
	}
	switch m := packet.Message.(type) {
	case *protocol.Pong:
		s.pong(m, arrived)
		return nil
	case *protocol.Join:
		return s.join(m)
	case *protocol.Hello:
		if err := s.payer().Spend(limits.Hello); err != nil {
			return err
		}
		return s.welcomeUnless(s.signIn(m.Name, m.Token, m.NewToken, m.Bot))
	case *protocol.Link:
		return s.welcomeUnless(s.link(m))
	}
	if s.visit == nil {
		return refusal.New("not_joined", "Send Join or Hello before %s.", packet.Action.Name)
	}
	switch m := packet.Message.(type) {
	case *protocol.Say:
		return s.say(m)
	case *protocol.Answer:
		return s.visit.Answer(m.Question, sim.Answer{Choice: int(m.Choice), Line: m.Line})
	case *protocol.Ready:
		s.visit.Ready(!m.Cancel)
	case *protocol.Leave:
		s.leave()
	case *protocol.ControlReplay:
		return s.controlReplay(m)
	case *protocol.ListRooms:
		return s.listRooms()
	case *protocol.ListTournaments:
		return s.listTournaments()
	case *protocol.CreateTournament:
		return s.createTournament(m)
	case *protocol.FollowTournament:
		return s.followTournament(m)
	case *protocol.OrderTournament:
		return s.visit.OrderTournament(s.running, m)
	case *protocol.Rename:
		return s.visit.Rename(s.running, m.Name)
	case *protocol.SaveSetting:
		return s.saveSetting(m)
	case *protocol.NewLinkCode:
		return s.newLinkCode()
	case *protocol.NewRecoveryCode:
		return s.newRecoveryCode()
	case *protocol.DeleteAccount:
		return s.visit.DeleteAccount(s.running, m.Name)
	case *protocol.ListDevices:
		return s.listDevices()
	case *protocol.Unlink:
		return s.unlink(m.Id)
	}
	return nil
}

func (s *session) join(join *protocol.Join) error {
	if join.Tournament != "" {
		return s.joinTournament(join)
	}
	if join.Replay != "" {
		return s.joinReplay(join)
	}
	request, err := convert.Request(join)
	if err == nil { // checking first means that a mistyped game makes no account
		err = s.arcade.Hub.Check(request)
	}
	if err != nil {
		return err
	}
	s.wantsStatus = s.wantsStatus || join.Status
	if err := s.signIn(join.Name, join.Token, join.NewToken, join.Bot); err != nil {
		return err
	}
	err = s.visit.Join(request)
	if token := s.visit.Arrival().Token; err != nil && token != "" && token != s.knownToken {
		// The account is new, and without its token the name would be lost.
		s.sendError(err)
		s.sendWelcome()
		return nil
	}
	return err
}

// say returns the error of the last line that is due, and sends those of the others.
func (s *session) say(say *protocol.Say) (err error) {
	due := []*protocol.Say{say}
	if !s.conn.Ordered() {
		due = s.says.add(say)
	}
	for _, line := range due {
		s.sendError(err)
		err = s.visit.Say(s.running, room.Channel(line.Channel), line.To, line.Text)
	}
	return err
}

func (s *session) leave() {
	if _, inRoom := s.visit.Room(); !inRoom {
		s.view = view{}
		s.send(protocol.ActionLeft, &protocol.Left{})
	}
	s.visit.Leave()
}

func (s *session) listRooms() error {
	rooms, online, err := s.visit.Lobby()
	if err != nil {
		return err
	}
	list := &protocol.RoomList{OnlineCount: uint32(len(online)), ProposedRoom: arcade.ProposeRoom()}
	for _, info := range rooms {
		list.Rooms = append(list.Rooms, convert.Room(info))
	}
	for _, person := range online[:min(len(online), maxOnlineNames)] {
		list.Online = append(list.Online, person.Label())
	}
	s.send(protocol.ActionRoomList, list)
	return nil
}
