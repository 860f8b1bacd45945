package pages

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// The keys of chat, in the lobby and in a match.
var (
	earlierKey = ui.Bind("PgUp", "earlier", "pgup", "u")
	laterKey   = ui.Bind("PgDn", "later", "pgdown", "n")
	// Slash opens a line with a command begun.
	Slash = ui.Bind("/help", "commands", "/")
)

var (
	completeKey = ui.For("complete", ui.Tab)
	channelKey  = ui.Bind("Space", "channel", "space")
	recallKey   = ui.Bind("↑", "last line", "up")
	unrecallKey = ui.Bind("↓", "later line", "down")
)

// keptLines is how far back Up goes.
const keptLines = 20

// A typedLine is a line of chat, and where it goes.
type typedLine struct {
	channel room.Channel
	text    string
}

// A ChatLine is a line of chat being typed.
type ChatLine struct {
	env      *Env
	field    *ui.Field
	channels []room.Channel
	channel  room.Channel

	// recalled counts back through the lines sent. While it is above zero, draft keeps what was typed.
	recalled int
	draft    typedLine
	// completing has words only while the last key was a Tab that completed.
	completing completion
}

// NewChatLine returns the line that a key has opened. Tab goes through the channels,
// unless it can complete the last word.
func (e *Env) NewChatLine(opener tea.Msg, channels ...room.Channel) *ChatLine {
	line := &ChatLine{env: e, field: ui.NewField("", plaintext.MaxLine), channels: channels, channel: channels[0]}
	if ui.Pressed(opener, Slash) {
		line.field.Update(opener)
	}
	return line
}

// Update returns nil once the line is done with: sent, or given up.
func (c *ChatLine) Update(msg tea.Msg) (*ChatLine, tea.Cmd) {
	if ui.Pressed(msg, ui.Tab) || c.env.Phone && c.field.Len() == 0 && ui.Pressed(msg, channelKey) {
		c.pressTab()
		return c, nil
	}
	c.completing = completion{}
	switch pasted, _ := msg.(keys.UnmarkedPaste); {
	case ui.Pressed(msg, ui.Back):
		return nil, nil
	case ui.Pressed(msg, ui.Enter) || pasted.Code == tea.KeyEnter:
		return nil, c.env.say(typedLine{c.channel, c.field.Value()})
	case ui.Pressed(msg, recallKey, unrecallKey):
		c.recall(ui.Step(msg, unrecallKey, recallKey))
	default:
		c.field.Update(msg)
	}
	return c, nil
}

// Abandon keeps a line that was cut off, for Up to bring back.
func (c *ChatLine) Abandon() {
	if text := c.field.Value(); text != "" {
		c.env.remember(typedLine{c.channel, text})
	}
}

func (e *Env) remember(line typedLine) {
	e.sent = slices.DeleteFunc(e.sent, func(old typedLine) bool { return old == line })
	e.sent = append(e.sent[max(0, len(e.sent)+1-keptLines):], line)
}

func (e *Env) say(line typedLine) tea.Cmd {
	if line.text == "" {
		return nil
	}
	e.remember(line)
	return e.confirmTyped(line.text, func() tea.Msg {
		err := request.Say.Do(e.Ctx, e.Visit, &protocol.Say{Channel: string(line.channel), Text: line.text})
		if err == nil {
			return nil
		}
		if _, command := e.cutCopyable(err.Error()); command != "" { // the chat would break it
			return ui.Open(Output(e, err.Error()))()
		}
		return err
	})
}

func (c *ChatLine) pressTab() {
	c.completing = c.completion()
	if len(c.completing.words) > 0 {
		c.field.Set(c.completing.take())
		if len(c.completing.words) == 1 { // the next Tab is for the next word
			c.completing = completion{}
		}
	} else {
		c.channel = ui.Next(c.channels, c.channel, 1)
	}
}

func (c *ChatLine) completion() completion {
	text, atEnd := c.field.Text()
	if len(c.completing.words) > 0 || !atEnd {
		return c.completing
	}
	return c.env.complete(text)
}

// recall brings a line back with its channel, so that one for the team does not reach the room.
func (c *ChatLine) recall(step int) {
	sent := c.env.sent
	if c.recalled == 0 {
		c.draft.channel = c.channel
		c.draft.text, _ = c.field.Text()
	}
	c.recalled = max(0, min(c.recalled+step, len(sent)))
	line := c.draft
	if c.recalled > 0 {
		line = sent[len(sent)-c.recalled]
	}
	c.field.Set(line.text)
	c.channel = ui.If(slices.Contains(c.channels, line.channel), line.channel, c.channels[0])
}

// View shows the line in so many cells.
func (c *ChatLine) View(cells int) string {
	prompt := canvas.Accent.Strong(string(c.channel) + " › ")
	cells -= canvas.Measure(prompt).X
	if c.field.Len() >= plaintext.MaxLine {
		full := canvas.Bad.Text(fmt.Sprintf(" limit: %d characters", plaintext.MaxLine))
		return prompt + c.field.View(cells-canvas.Measure(full).X) + full
	}
	entry := c.field.View(cells)
	if hinted := entry + "  " + c.hints(); canvas.Measure(hinted).X <= cells {
		entry = hinted
	}
	return prompt + entry
}

// hints says what Tab would complete. An empty line in a match, which has no other help, lists its keys.
func (c *ChatLine) hints() string {
	switch next := c.completion(); {
	case len(next.words) > 0:
		return canvas.Hints("Tab", next.words[next.next])
	case c.field.Len() > 0 || len(c.channels) == 1:
		return ""
	case c.env.Phone:
		return canvas.Hints("Space", "channel", "Enter", "close")
	case len(c.env.sent) > 0:
		return canvas.Hints("↑", "last line", "Tab", "channel", "Esc", "cancel")
	default:
		return canvas.Hints("Enter", "send", "Tab", "channel", "Esc", "cancel")
	}
}

// Scroll returns where the chat is after a key that goes by a page or by a line.
func (e *Env) Scroll(from chatlog.Position, msg tea.Msg) chatlog.Position {
	const page = 5
	return e.Log.Scroll(from, page*ui.Step(msg, laterKey, earlierKey)+ui.Step(msg, ui.Down, ui.Up))
}
