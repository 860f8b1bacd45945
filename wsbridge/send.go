package wsbridge

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
)

// flush sends the events that wait, and then the newest frame if the link has
// room for it.
func (s *session) flush() {
	if s.visit == nil {
		return
	}
	events, frame, seat := s.visit.Poll(s.events[:0])
	defer frame.Release()
	for i, event := range events {
		// Someone who only passes through the lobby needs none of its history.
		passing := event.Old && event.Channel != room.DirectChat && slices.ContainsFunc(events[i:], func(e room.Event) bool { return e.Kind == room.Entered })
		// As between rooms, there is no Left on the way to a replay.
		if !passing && (event.Kind != room.Left || !slices.ContainsFunc(events[i:], startsReplay)) {
			s.sendEvent(event)
		}
	}
	clear(events)
	s.events = events
	now := time.Now()
	if s.view.replay != nil {
		frame = s.replayFrame(now)
	}
	if !s.view.has(frame) {
		s.probe(now)
	}
	if frame != nil {
		s.sendFrame(now, frame, seat)
	}
}

func (s *session) sendEvent(event room.Event) {
	id := s.claim(func(a *awaited) bool { return a.answers(event) })
	switch event.Kind {
	case room.Said:
		s.saidSeq++
		s.answer(id, protocol.ActionSaid, convert.Said(event, s.saidSeq))
	case room.Notice:
		s.answer(id, protocol.ActionNotice, noticeOf(event))
	case room.Killed:
		s.send(protocol.ActionKilled, convert.Killed(event))
	case room.Entered:
		if s.view.replay != nil { // a tournament has called them away from it
			s.StopReplay()
		}
		s.view = view{game: s.games[event.Room.Game.Name]}
		if !s.conn.Ordered() {
			s.view.repeats = unorderedRepeats
		}
		s.sendJoined(id, event)
	case room.Left:
		s.answer(id, protocol.ActionLeft, &protocol.Left{Code: event.Code, Message: event.Text})
	case room.Renamed:
		s.answer(id, protocol.ActionWelcome, s.Welcome())
	case room.Closed:
		s.answer(id, protocol.ActionBye, farewell(event.Code, event.Text))
		s.finish()
	case room.Custom:
		switch payload := event.Payload.(type) {
		case *Message:
			s.transmit(time.Now(), payload.in(s.encoding))
		case *arcade.Packets:
			s.transmit(time.Now(), encoded{Message: packetIn(s.encoding, payload[s.encoding])})
		case *protocol.TournamentStatus:
			s.sendBracket(id, payload)
		case *playback.Player:
			s.sendReplay(id, payload)
		case accounts.SettingChanged:
			s.send(protocol.ActionSettingSaved, &protocol.SettingSaved{Name: payload.Name, Value: s.visit.Record().Setting(payload.Name)})
		case room.Removal:
			s.send(protocol.ActionLinesRemoved, convert.LinesRemoved(payload))
		case moderation.MOTDChanged:
			s.send(protocol.ActionMotdChanged, &protocol.MotdChanged{Motd: s.visit.MOTD()})
		case accounts.Changed:
			s.send(protocol.ActionAccountChanged, &protocol.AccountChanged{})
		}
	}
}

func (s *session) sendJoined(id uint32, event room.Event) {
	person, info, rules := s.visit.Person(), *event.Room, s.view.game.describe(event.Room.Game)
	command, link := s.visit.InviteBeside(info, event.Seat)
	s.knownToken = s.visit.Arrival().Token
	s.answer(id, protocol.ActionJoined, &protocol.Joined{
		Name: person.Name, Game: info.Game.Name, Room: info.Name, Token: s.knownToken,
		Seat: uint32(event.Seat), Guest: person.Guest(), Component: rules.Component,
		Info: convert.Room(info), Rules: rules, InviteSsh: command, InviteUrl: link, Queued: event.Code == "queued",
		Tournament: info.Tournament,
	})
}

func (s *session) send(action protocol.Action, body proto.Message) {
	s.transmit(time.Now(), encode(s.encoding, action, body))
}

func (s *session) transmit(now time.Time, packet encoded) {
	switch {
	case s.finished:
	case len(packet.Data) == 0:
		s.log.Error("a message could not be encoded", "error", packet.err)
		s.fault()
	default:
		s.conn.Write(now, packet.Message)
		if s.visit != nil {
			s.visit.CountSent(len(packet.Data))
		}
	}
}

// sendError takes any error, since a game's handler may return one.
func (s *session) sendError(id uint32, err error) {
	refused := &protocol.Error{Code: cmp.Or(refusal.Code(err), "refused"), Message: strings.ToValidUTF8(err.Error(), "")}
	if refused.Code == "private" {
		refused.SshCommand = s.arcade.Address.SSHCommand(s.arrival)
	}
	s.answer(id, protocol.ActionError, refused)
}

// dismiss answers a request with a refusal that there is no way round.
func (s *session) dismiss(id uint32, reason error) {
	s.sendError(id, reason)
	s.bye(refusal.Code(reason), reason.Error())
}

func (s *session) fault() {
	s.bye("fault", "Something went wrong on the server, and it closed this connection. Nobody else is affected.")
}

func (s *session) bye(code, message string) {
	s.send(protocol.ActionBye, farewell(code, message))
	s.finish()
}

func farewell(code, message string) *protocol.Bye {
	return &protocol.Bye{Code: code, Message: strings.ToValidUTF8(message, "")}
}

func (s *session) finish() {
	if !s.finished {
		s.finished = true
		s.conn.Finish()
	}
}
