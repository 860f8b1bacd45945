package request

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

// Say cleans a line and sends it, or runs it if it is a command such as /msg or /top.
// An empty channel means wherever the visit is. Commands answer with a notice.
var Say = define(Row{
	Action: protocol.ActionSay, Cost: chatLine, SelfPaid: true,
	Also: "a line typed in a terminal, with any command that is not for a room",
}, does(say))

var chatLine = limits.Lines.Cost(1)

var chatRows = []*Row{
	Say.Row,
	{Name: "team", Aliases: list("t"), On: Chat, Raw: true, Args: list("TEXT"), Summary: "say it to your team", command: speakIn(room.TeamChat)},
	{Name: "room", Aliases: list("all"), On: Chat, Raw: true, Args: list("TEXT"), Summary: "say it to your room", command: speakIn(room.RoomChat)},
	{Name: "lobby", On: Chat, Raw: true, Args: list("TEXT"), Summary: "say it to the lobby", command: speakIn(room.LobbyChat)},
	{Name: "msg", Aliases: list("dm w"), On: Chat, Raw: true, Args: list("NAME TEXT"), Summary: "say it to one player, even if they are away", command: whisper},
	{Name: "ignore", On: Chat, Raw: true, Args: list("[NAME]"), Summary: "hide a player's lines, or list whom you hide", command: ignore},
	{Name: "unignore", On: Chat, Raw: true, Args: list("NAME"), Summary: "see them again", command: ignore},
	reportPlayerRow,
}

func say(c *Call, m *protocol.Say) error {
	line := plaintext.Clean(m.Text)
	switch length := utf8.RuneCountInString(line); {
	case length == 0:
		return nil
	case length > plaintext.MaxLine:
		return refusal.New("too_long", "Not sent: a line has at most %d characters, and that one has %d.", plaintext.MaxLine, length)
	case line[0] == '/':
		return c.runInChat(line[1:])
	}
	if err := c.pay(chatLine); err != nil {
		return err
	}
	return c.speak(room.Channel(m.Channel), m.To, line)
}

func speakIn(channel room.Channel) func(*Call) (answer, error) {
	return func(c *Call) (answer, error) { return answer{}, c.speak(channel, "", c.text) }
}

func whisper(c *Call) (answer, error) {
	to, line := firstWord(c.text)
	return answer{}, c.speak(room.DirectChat, to, line)
}

func (c *Call) speak(channel room.Channel, to, line string) error {
	v := c.visit
	if line == "" {
		return refusal.New("bad_command", "There is nothing to send. Say /%s.", c.row.synopsis())
	}
	if err := moderation.MaySpeak(v.Presence, "Not sent"); err != nil {
		return err
	}
	speaker := v.Person().ID
	c.expected = func(e room.Event) bool {
		return e.Kind == room.Said && !e.Old && e.From.ID == speaker && e.Text == line
	}
	if channel != room.DirectChat {
		return c.sayAloud(channel, line)
	}
	return c.arcade.Inbox.Tell(c.ctx, v.Presence, c.payer, to, line)
}

func ignore(c *Call) (answer, error) {
	people, own, hide := c.arcade.People, c.visit.Record(), c.row.Name == "ignore"
	if c.text == "" {
		if err := c.pay(limits.ListIgnored); err != nil {
			return answer{}, err
		}
		names, err := people.Ignored(c.ctx, own)
		return done("Ignored: " + cmp.Or(strings.Join(names, ", "), "nobody")), err
	}
	other, _, err := people.Find(c.ctx, c.text)
	if err == nil && !own.Ignores(other.ID) { // someone who has been banned since can still be taken off the list
		err = people.CheckShown(c.ctx, other, c.text)
	}
	if err == nil {
		err = people.SetIgnored(c.ctx, own, other.ID, hide)
	}
	outcome := "You no longer see what %s says. /unignore undoes that."
	switch {
	case !hide:
		outcome = "You see what %s says again."
	case own.Guest():
		outcome = "You no longer see what %s says, until you disconnect or reload. With an account it would last."
	case other.Guest():
		outcome = "You no longer see what %s says, until they reconnect as a new guest. If they sign up first, it lasts."
	}
	return done(fmt.Sprintf(outcome, other.Name)), err
}
