package request

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// An Order is a command for a room, with its words as they would be typed.
type Order struct {
	Verb  spec.Verb
	Words []string
}

var (
	orderCost = limits.Requests.Cost(1)

	// EnterRoom takes the visit to a room.
	EnterRoom = define(Row{Span: "EnterRoom", Cost: limits.Requests.Cost(1), Also: "entering a room in a terminal"}, does(enterRoom))
	// OrderRoom gives an order in the visit's room.
	OrderRoom = defineVia(Row{Action: protocol.ActionOrderRoom, InRoom: true, Cost: orderCost, Also: "an order from a room's menu"}, orderOf, does(orderRoom))
	// Answer answers a game's question.
	Answer = define(Row{Action: protocol.ActionAnswer, InRoom: true, Cost: limits.Answers.Cost(1), Also: "an answer to a game's question in a terminal"}, does(answerQuestion))
)

var roomRows = []*Row{
	EnterRoom.Row, OrderRoom.Row, Answer.Row,
	roomCommand(spec.Side, "blue|red|any", "choose your side"),
	roomCommand(spec.Bots, "auto|easy|normal|insane", "choose the bots that you meet alone in a quick match"),
	roomCommand(spec.Start, "", "for the owner: begin the round now"),
	roomCommand(spec.Restart, "", "end the round, and begin the next"),
	roomCommand(spec.Set, "OPTION VALUE...", "change the room's options"),
	roomCommand(spec.Kick, "NAME", "put someone out, and keep them out"),
	roomCommand(spec.Admit, "NAME", "undo a kick, or let someone past the lock"),
	roomCommand(spec.Lock, "", "take nobody new"),
	roomCommand(spec.Unlock, "", "take anyone again"),
	roomCommand(spec.Owner, "NAME", "hand the room over"),
	roomCommand(spec.Reset, "", "clear the running score"),
	// These are not raw, so that an admin's "/list den" cannot list the room that they are in.
	{Name: string(spec.List), On: Chat, Who: Admin, InRoom: true, Summary: "make this a standing room", Cost: orderCost, command: typeOrder},
	{Name: string(spec.Unlist), On: Chat, Who: Admin, InRoom: true, Summary: "take this room out of the lobby", Cost: orderCost, command: typeOrder},
}

// roomCommand leaves the words for the room to check.
func roomCommand(verb spec.Verb, args, summary string) *Row {
	return &Row{Name: string(verb), On: Chat, Raw: true, Args: list(args), InRoom: true, Summary: summary, Cost: orderCost, command: typeOrder}
}

func enterRoom(c *Call, request room.Request) error {
	c.expect(room.Entered)
	return c.visit.JoinContext(c.ctx, request)
}

func orderOf(m *protocol.OrderRoom) Order {
	order := Order{Verb: spec.Verb(m.Order)}
	for _, word := range []string{m.Player, m.Side, m.Level} {
		if word = plaintext.Clean(word); word != "" {
			order.Words = append(order.Words, word)
		}
	}
	for _, option := range m.Options {
		order.Words = append(order.Words, plaintext.Clean(option.Name), plaintext.Clean(option.Value))
	}
	return order
}

// typeOrder is answered by the room's own notice: of what the visit did, or to the visit alone.
func typeOrder(c *Call) (answer, error) {
	own := c.visit.Person().ID
	c.expected = func(e room.Event) bool {
		return e.Kind == room.Notice && e.Code == "" && (e.From.ID == own || e.From.ID == 0)
	}
	return answer{}, orderRoom(c, Order{spec.Verb(c.row.Name), c.args})
}

func orderRoom(c *Call, o Order) error {
	if o.Verb == spec.Pause || o.Verb == spec.Resume {
		return c.visit.WithContext(c.ctx).Pause(o.Verb == spec.Pause)
	}
	if !slices.Contains(spec.Verbs, o.Verb) {
		return refusal.New("bad_command", "There is no order %.20q. The orders are %s.", o.Verb, strings.Trim(fmt.Sprint(spec.Verbs), "[]"))
	}
	order := spec.Order{Verb: o.Verb, Words: o.Words, Admin: c.isAdmin()}
	if o.Verb == spec.Bots {
		return chooseBots(c, order)
	}
	if named := o.Verb == spec.Kick || o.Verb == spec.Admit || o.Verb == spec.Owner; named && len(o.Words) > 0 {
		order.Target.Name = strings.Join(o.Words, " ")
		// Those who are online are found even while the database is not there.
		if person, online := c.arcade.People.Online(order.Target.Name); online {
			order.Target = spec.Someone{ID: person.ID, Name: person.Name}
		} else if person, _, err := c.arcade.People.FindShown(c.ctx, order.Target.Name); err == nil {
			order.Target = spec.Someone{ID: person.ID, Name: person.Name}
		} else if refusal.Code(err) != "not_found" {
			return err
		}
	}
	in, _ := c.visit.Room()
	if err := c.visit.WithContext(c.ctx).Order(order); err != nil {
		return err
	}
	if admin, err := c.arcade.Moderator.Admin(c.caller); err == nil && o.Verb != spec.Side {
		admin.RecordOrder(in.Name, order)
	}
	return nil
}

// answerQuestion lets someone who is muted only choose, since a game may show a typed line to anyone.
func answerQuestion(c *Call, m *protocol.Answer) error {
	if m.Line != "" {
		if err := moderation.MaySpeak(c.visit.Presence, "Not sent"); err != nil {
			return err
		}
	}
	return c.visit.WithContext(c.ctx).Answer(m.Question, sim.Answer{Choice: int(m.Choice), Line: m.Line})
}
