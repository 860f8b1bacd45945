package pages

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// The keys of chat, in the lobby and in a match.
var (
	Earlier = ui.Bind("PgUp", "earlier", "pgup")
	Later   = ui.Bind("PgDn", "later", "pgdown")
	// Slash opens a line with a command begun.
	Slash = ui.Bind("/help", "commands", "/")
)

// A ChatLine is a line of chat being typed.
type ChatLine struct {
	env      *Env
	field    *ui.Field
	channels []room.Channel
	channel  room.Channel
}

// NewChatLine returns the line that a key has opened. Tab goes through the channels.
func (e *Env) NewChatLine(opener tea.Msg, channels ...room.Channel) *ChatLine {
	line := &ChatLine{env: e, field: ui.NewField("", plaintext.MaxLine), channels: channels, channel: channels[0]}
	if ui.Pressed(opener, Slash) {
		line.field.Update(opener)
	}
	return line
}

// Update returns nil once the line is done with: sent, or given up.
func (c *ChatLine) Update(msg tea.Msg) (*ChatLine, tea.Cmd) {
	pasted, _ := msg.(keys.UnmarkedPaste)
	switch {
	case ui.Pressed(msg, ui.Back):
		return nil, nil
	case ui.Pressed(msg, ui.Enter) || pasted.Code == tea.KeyEnter:
		e, channel, line := c.env, c.channel, c.field.Value()
		if line == "" {
			return nil, nil
		}
		return nil, func() tea.Msg {
			return request.Say.Do(e.Ctx, e.Visit, &protocol.Say{Channel: string(channel), Text: line})
		}
	case ui.Pressed(msg, ui.Tab):
		c.channel = ui.Next(c.channels, c.channel, 1)
	default:
		c.field.Update(msg)
	}
	return c, nil
}

// View shows the line in so many cells.
func (c *ChatLine) View(cells int) string {
	prompt := canvas.Accent.Strong(string(c.channel) + " › ")
	cells -= canvas.Measure(prompt).X
	switch typed := c.field.Len(); {
	case typed == 0 && len(c.channels) > 1:
		return prompt + c.field.View(cells) + "  " + canvas.Hints("Enter", "send", "Tab", "channel", "Esc", "cancel")
	case typed >= plaintext.MaxLine:
		full := canvas.Bad.Text(fmt.Sprintf(" limit: %d characters", plaintext.MaxLine))
		return prompt + c.field.View(cells-canvas.Measure(full).X) + full
	default:
		return prompt + c.field.View(cells)
	}
}

// Scroll returns how many lines back the chat is after Page Up or Page Down.
func (e *Env) Scroll(back int, msg tea.Msg) int {
	const lines = 5
	return max(0, min(back+lines*ui.Step(msg, Later, Earlier), e.Log.Len()-1))
}
