package wsbridge

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
)

// answerWait is how long an answer from a room on another node is waited for. If that
// node fails meanwhile, the request has still been carried out, so RequestDone says that.
const answerWait = 5 * time.Second

// answerActions has the action of each message that the server sends, by the message's type.
var answerActions = func() map[protoreflect.FullName]protocol.Action {
	actions := map[protoreflect.FullName]protocol.Action{}
	for _, action := range protocol.Actions() {
		actions[proto.MessageName(action.New())] = action
	}
	return actions
}()

// An awaited is a request with an ID, whose answer is one of the visit's events.
type awaited struct {
	id       uint32
	answers  func(room.Event) bool
	deadline *time.Timer
}

// serveRequest makes a request of the table, after any lines of chat that it overtook. It
// reports whether one was refused.
func (s *session) serveRequest(packet protocol.Packet, arrived time.Time) (refused bool) {
	s.serving.arrived = arrived
	say, isSay := packet.Message.(*protocol.Say)
	if !isSay || s.conn.Ordered() || s.visit == nil {
		return s.serveOne(packet)
	}
	for _, packet.Message = range s.says.add(say) {
		refused = s.serveOne(packet) || refused
	}
	return refused
}

func (s *session) serveOne(packet protocol.Packet) (refused bool) {
	id := protocol.RequestID(packet.Message)
	if id != 0 {
		s.flush() // or an earlier event could be taken for the answer
	}
	s.serving.id = id
	reply, err := request.Serve(s.running, s.arcade, s, packet)
	switch {
	case err != nil:
		s.sendError(id, err)
		if packet.Action.Index == protocol.ActionJoin.Index {
			s.SendNewToken() // the account may be new, and without its token the name would be lost
		}
	case reply.Message != nil:
		s.answer(id, answerActions[proto.MessageName(reply.Message)], reply.Message)
	case reply.Event != nil && id != 0:
		s.await(id, reply.Event)
	default:
		s.acknowledge(id)
	}
	if err == nil {
		s.arrive()
	}
	s.flush()
	return err != nil
}

// serveOwn runs the handler of a game's own message. It is out of turn, so that frames go on while it works.
func (s *session) serveOwn(handler Handler, message proto.Message) {
	ctx, span := s.arcade.Tracer.Start(s.running, handler.Action.Name)
	id, err := protocol.RequestID(message), s.Payer().Spend(limits.OwnAction)
	if err == nil {
		err = handler.Serve(ctx, s.visit, message)
	}
	span.End(err)
	if err != nil {
		s.refuse(id, err)
	} else if id != 0 {
		s.write(func() {
			s.flush()
			s.acknowledge(id)
		})
	}
}

func (s *session) await(id uint32, answers func(room.Event) bool) {
	a := &awaited{id: id, answers: answers}
	a.deadline = time.AfterFunc(answerWait, func() {
		s.write(func() { s.acknowledge(s.claim(func(other *awaited) bool { return other == a })) })
	})
	s.awaited = append(s.awaited, a)
}

// claim ends the oldest wait that matches, and returns its request's ID. That is zero if none does.
func (s *session) claim(matches func(*awaited) bool) uint32 {
	i := slices.IndexFunc(s.awaited, matches)
	if i < 0 {
		return 0
	}
	a := s.awaited[i]
	a.deadline.Stop()
	s.awaited = slices.Delete(s.awaited, i, i+1)
	return a.id
}

// answer sends a message that nobody else has, with the ID of the request that it answers, if any.
func (s *session) answer(id uint32, action protocol.Action, body proto.Message) {
	tagged := id == 0 || protocol.SetRequestID(body, id)
	s.send(action, body)
	if !tagged {
		s.acknowledge(id)
	}
}

func (s *session) acknowledge(id uint32) {
	if id != 0 {
		s.send(protocol.ActionRequestDone, &protocol.RequestDone{RequestId: id})
	}
}
