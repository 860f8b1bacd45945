package arcade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	chatHelp = "/team TEXT, /lobby TEXT, /msg NAME TEXT, /ignore NAME, /unignore NAME"
	roomHelp = "/side blue|red. An owner: /start, /restart, /set OPTION VALUE, /kick NAME, /admit NAME, /lock, /unlock, /owner NAME, /reset"
)

// Say cleans a line and sends it, or runs it if it is a command such as /msg or
// /ignore. An empty channel means wherever the visit is; to is for direct chat.
// Commands answer with a notice. Show any error to the sender.
func (v *Visit) Say(ctx context.Context, channel room.Channel, to, line string) error {
	line = plaintext.Clean(line)
	switch length := utf8.RuneCountInString(line); {
	case length == 0:
		return nil
	case length > plaintext.MaxLine:
		return refusal.New("too_long", "Not sent: a line has at most %d characters, and that one has %d.", plaintext.MaxLine, length)
	}
	if words := strings.Fields(line); line[0] == '/' && slices.Contains(spec.Verbs, spec.Verb(strings.ToLower(words[0][1:]))) {
		return v.Order(ctx, spec.Verb(strings.ToLower(words[0][1:])), words[1:]...)
	}
	if err := v.Payer().Spend(limits.Say); err != nil {
		return err
	}
	if line[0] == '/' {
		return v.runCommand(ctx, line)
	}
	return v.speak(channel, to, line)
}

func (v *Visit) runCommand(ctx context.Context, line string) error {
	switch command, rest := firstWord(line); strings.ToLower(command) {
	case "/team", "/t":
		return v.speak(room.TeamChat, "", rest)
	case "/room", "/all":
		return v.speak(room.RoomChat, "", rest)
	case "/lobby":
		return v.speak(room.LobbyChat, "", rest)
	case "/msg", "/dm", "/w":
		to, rest := firstWord(rest)
		return v.speak(room.DirectChat, to, rest)
	case "/ignore":
		return v.setIgnored(ctx, rest, true)
	case "/unignore":
		return v.setIgnored(ctx, rest, false)
	case "/help":
		v.notify("%s", chatHelp)
		if _, inRoom := v.Room(); inRoom {
			v.notify("%s", roomHelp)
		}
		return nil
	default:
		return refusal.New("bad_command", "There is no command %.20s. Try %s", command, chatHelp)
	}
}

func firstWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(line, " ")
	return word, strings.TrimSpace(rest)
}

func (v *Visit) speak(channel room.Channel, to, line string) error {
	if line == "" {
		return refusal.New("bad_command", "There is nothing to send. Try %s", chatHelp)
	}
	if err := moderation.MaySpeak(v.Presence, "Not sent"); err != nil {
		return err
	}
	if channel != room.DirectChat {
		return v.Member.Say(channel, line)
	}
	other, online := v.Arcade.People.Online(to)
	if node := v.Arcade.Cluster; !online && node != nil && !node.Connected() {
		return refusal.New("unavailable", "Not sent: this part of the server is cut off, and %.32s is not on it.", plaintext.Clean(to))
	}
	if !online {
		return refusal.New("not_found", "Not sent: %.32s is not online.", plaintext.Clean(to))
	}
	v.Tell(other, line)
	return nil
}

func (v *Visit) setIgnored(ctx context.Context, name string, ignore bool) error {
	people := v.Arcade.People
	if name == "" {
		if err := v.Payer().Spend(limits.ListIgnored); err != nil {
			return err
		}
		names, err := people.Ignored(ctx, v.Record())
		if err == nil {
			v.notify("Ignored: %s", cmp.Or(strings.Join(names, ", "), "nobody"))
		}
		return err
	}
	other, _, err := people.Find(ctx, name)
	if err == nil {
		err = people.SetIgnored(ctx, v.Record(), other.ID, ignore)
	}
	switch {
	case err != nil:
	case !ignore:
		v.notify("You see what %s says again.", other.Name)
	case v.Record().Guest():
		v.notify("You no longer see what %s says, until you disconnect or reload. With an account it would last.", other.Name)
	case other.Guest():
		v.notify("You no longer see what %s says, until they reconnect as a new guest. If they sign up first, it lasts.", other.Name)
	default:
		v.notify("You no longer see what %s says. /unignore undoes that.", other.Name)
	}
	return err
}

func (v *Visit) notify(format string, args ...any) {
	v.Send(room.Event{Kind: room.Notice, Text: fmt.Sprintf(format, args...)})
}
