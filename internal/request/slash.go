package request

import (
	"cmp"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/text/sheet"
)

// OutputCode marks what a command has printed in the chat, if it has several lines or an ssh command to copy.
const OutputCode = "output"

// maxOutput bounds such a notice, in bytes, since it waits in the visit's queue.
const maxOutput = 16_000

// fileMarks takes out of a CSV what is only for a file.
var fileMarks = strings.NewReplacer(sheet.ByteOrderMark, "", "\r\n", "\n")

// runInChat runs what follows the slash, and sends the visit what it prints.
func (c *Call) runInChat(line string) error {
	mistake := c.parseChat(line)
	if err := cmp.Or(c.payInChat(), mistake); err != nil {
		return err
	}
	output, err := c.Run()
	if err != nil || output == "" {
		return err
	}
	notice := room.Event{Kind: room.Notice, Text: strings.TrimRight(fileMarks.Replace(output), "\n")}
	if len(notice.Text) > maxOutput {
		whole := notice.Text[:strings.LastIndexByte(notice.Text[:maxOutput], '\n')+1]
		notice.Text = whole + "The rest is too long for the chat. To see it all: " + c.commandLine(line)
	}
	if strings.Contains(notice.Text, "\n") || strings.Contains(notice.Text, ": ssh ") {
		notice.Code = OutputCode
	}
	c.expected = func(e room.Event) bool { return e.Kind == room.Notice && e.Text == notice.Text }
	c.visit.Send(notice)
	return nil
}

// payInChat pays for the line and for its command. A room's command costs no line, so
// that an owner who has talked too much can still kick.
func (c *Call) payInChat() error {
	if c.row == nil || !c.row.InRoom {
		if err := c.pay(chatLine); err != nil || c.row == nil {
			return err
		}
	}
	return c.pay(c.row.Cost)
}

func (c *Call) parseChat(line string) error {
	rows, words := commands(c.arcade.Hub.Games(), Chat|SSH), split(line)
	first, text := firstWord(line)
	if first == "" {
		words = []string{""}
	}
	if len(words) == 2 && words[1] == "--help" {
		words = []string{"help", words[0]}
	}
	name, words := cutName(rows, words)
	named := called(rows, name)
	switch row := c.meantInChat(named); {
	case row != nil && row.Raw:
		c.row, c.text, c.args = row, text, strings.Fields(text)
		return nil
	case row != nil:
		return c.read(row, words, c.isAdmin())
	case len(named) == 0:
		return misuse("There is no command /%.32s. Try /msg NAME TEXT, /ignore NAME or /top, or /help for them all.", name)
	case named[0].screen != nil:
		return refusal.New("bad_command", "/%s opens a screen, so it is not for the chat. Use the menu, or: %s", name, c.arcade.Address.SSHCommand(c.caller.Arrival, line))
	default:
		return refusal.New("bad_command", "/%s is not for the chat. It is on the Account page, or: %s", name, c.commandLine(line))
	}
}

// meantInChat chooses among the rows of one name. A room's command, such as /kick, is
// meant before the admins' of that name, except by an admin in the lobby. Otherwise
// an admin gets the admins' own, as with /who.
func (c *Call) meantInChat(named []*Row) (meant *Row) {
	_, inRoom := c.visit.Room()
	for _, row := range named {
		if row.On&Chat != 0 && (meant == nil || (!meant.InRoom || !inRoom) && row.Who == Admin && c.isAdmin()) {
			meant = row
		}
	}
	return meant
}

func firstWord(line string) (word, rest string) {
	end := strings.IndexAny(line+" ", " \t\r\n")
	return line[:end], strings.TrimSpace(line[end:])
}
