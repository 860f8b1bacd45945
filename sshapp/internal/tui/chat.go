package tui

import (
	"fmt"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/text"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

const scrollStep = 5

// A chatEntry is a line of chat being typed.
type chatEntry struct {
	session  *session
	field    *field
	channels []room.Channel
	channel  room.Channel
}

func (s *session) newChatEntry(channels []room.Channel, start string) *chatEntry {
	entry := &chatEntry{session: s, field: newField("", text.MaxLine), channels: channels, channel: channels[0]}
	entry.field.input.SetValue(start)
	return entry
}

// update reports whether the line is done with: sent, or given up.
func (e *chatEntry) update(key string, msg tea.Msg) (done bool) {
	if pasted, ok := msg.(keys.Unmarked); ok && pasted.Code == tea.KeyEnter {
		key = "enter"
	}
	switch key {
	case "esc":
		return true
	case "enter":
		if line := e.field.value(); line != "" {
			s := e.session
			s.refused(s.unlocked(func() error { return s.visit.Say(s.ctx, e.channel, "", line) }))
		}
		return true
	case "tab":
		e.channel = next(e.channels, e.channel, 1)
	default:
		e.field.update(msg)
	}
	return false
}

func (e *chatEntry) view(cells int) string {
	prompt := canvas.Accent.Strong(string(e.channel) + " › ")
	cells -= canvas.Measure(prompt).X
	switch typed := e.field.input.Value(); {
	case typed == "" && len(e.channels) > 1:
		return prompt + e.field.view(cells) + "  " + canvas.Hints("Enter", "send", "Tab", "channel", "Esc", "cancel")
	case utf8.RuneCountInString(typed) >= text.MaxLine:
		full := canvas.Bad.Text(fmt.Sprintf(" limit: %d characters", text.MaxLine))
		return prompt + e.field.view(cells-canvas.Measure(full).X) + full
	default:
		return prompt + e.field.view(cells)
	}
}

// scroll returns how many lines back the chat is after Page Up or Page Down.
func (s *session) scroll(back int, key string) int {
	return max(0, min(back+pick(key == "pgup", scrollStep, -scrollStep), s.log.Len()-1))
}
