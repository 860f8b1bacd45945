package arcade

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/text"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/store"
)

const (
	maxIgnored = 200
	chatHelp   = "/team TEXT, /lobby TEXT, /msg NAME TEXT, /ignore NAME, /unignore NAME"
)

// Say cleans a line and sends it, or runs it if it is a command such as /msg or
// /ignore. An empty channel means wherever the visit is; to is for direct chat.
// Commands answer with a notice. Show any error to the sender.
func (v *Visit) Say(ctx context.Context, channel room.Channel, to, line string) error {
	line = text.Clean(line)
	switch length := utf8.RuneCountInString(line); {
	case length == 0:
		return nil
	case length > text.MaxLine:
		return refuse("too_long", "Not sent: a line has at most %d characters, and that one has %d.", text.MaxLine, length)
	case !v.lines.Allow():
		return refuse("rate_limited", "Not sent: the limit is %d lines at once, then 1 a second.", text.LineBurst)
	case line[0] == '/':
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
		return nil
	default:
		return refuse("bad_command", "There is no command %.20s. Try %s", command, chatHelp)
	}
}

func firstWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(line, " ")
	return word, strings.TrimSpace(rest)
}

func (v *Visit) speak(channel room.Channel, to, line string) error {
	v.mu.Lock()
	mutedUntil := v.caller.Account.MutedUntil
	v.mu.Unlock()
	switch {
	case line == "":
		return refuse("bad_command", "There is nothing to send. Try %s", chatHelp)
	case time.Now().Before(mutedUntil):
		return refuse("muted", "Not sent: you are muted %s.", muteText(mutedUntil))
	case channel != room.DirectChat:
		return v.Member.Say(channel, line)
	}
	person, online := v.Arcade.online(to)
	if !online {
		return refuse("not_found", "Not sent: %.32s is not online.", text.Clean(to))
	}
	v.Tell(person, line)
	return nil
}

func (v *Visit) setIgnored(ctx context.Context, name string, ignore bool) error {
	v.mu.Lock()
	ignored := slices.Sorted(maps.Values(v.caller.Account.Ignored))
	v.mu.Unlock()
	if name == "" {
		v.notify("Ignored: %s", cmp.Or(strings.Join(ignored, ", "), "nobody"))
		return nil
	}
	a, self := v.Arcade, v.Person()
	other, err := a.find(ctx, name)
	switch {
	case err != nil:
		return err
	case other.ID == self.ID:
		return refuse("bad_command", "That is you.")
	case ignore && len(ignored) >= maxIgnored:
		return refuse("bad_command", "You can ignore at most %d players.", maxIgnored)
	}
	for _, each := range a.visitsOf(self.ID) {
		each.noteIgnored(other, ignore)
	}
	if !self.Guest() && !other.Guest() {
		if err := a.Store.SetIgnored(ctx, self.ID, other.ID, ignore); err != nil {
			return refuse("unavailable", "Done for this visit, but not saved: %v", a.explain(err))
		}
	}
	if ignore {
		v.notify("You no longer see what %s says. /unignore undoes that.", other.Name)
	} else {
		v.notify("You see what %s says again.", other.Name)
	}
	return nil
}

func (v *Visit) noteIgnored(other room.Person, ignore bool) {
	v.Ignore(other.ID, ignore)
	v.mu.Lock()
	defer v.mu.Unlock()
	account := &v.caller.Account
	if account.Ignored == nil {
		account.Ignored = map[int64]string{}
	}
	if account.Ignored[other.ID] = other.Name; !ignore {
		delete(account.Ignored, other.ID)
	}
}

func (a *Arcade) online(name string) (room.Person, bool) {
	for _, v := range a.Visits() {
		if person := v.Person(); SameName(person.Name, name) {
			return person, true
		}
	}
	return room.Person{}, false
}

// SameName reports whether two spellings are one player's name.
func SameName(a, b string) bool { return store.NameKey(a) == store.NameKey(b) }

// find returns the account with a name, or the guest who is online under it.
func (a *Arcade) find(ctx context.Context, name string) (room.Person, error) {
	account, err := a.Store.Named(ctx, name)
	if !errors.Is(err, store.ErrNotFound) {
		return room.Person{ID: account.ID, Name: account.Name, Bot: account.Bot}, a.explain(err)
	}
	if guest, online := a.online(name); online {
		return guest, nil
	}
	return room.Person{}, refuse("not_found", "There is no player named %.32s.", text.Clean(name))
}
