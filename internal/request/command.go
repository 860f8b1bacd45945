package request

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Parse reads the line after `ssh USER@HOST`, and pays for it. The call is then for
// [Call.Screen] or [Call.Run]. An error names the choices that the caller has.
func Parse(ctx context.Context, a *arcade.Arcade, caller accounts.Caller, user, line string) (*Call, error) {
	c := &Call{ctx: ctx, arcade: a, caller: caller, payer: a.Payer(caller), user: user, line: line}
	if err := c.parseSSH(commands(a.Hub.Games(), SSH), line, c.isAdmin()); err != nil {
		return nil, err
	}
	if c.row.screen != nil {
		c.recordReading()
	}
	return c, c.pay(c.row.Cost)
}

func (c *Call) parseSSH(rows []*Row, line string, admin bool) error {
	words := split(line)
	if len(words) == 0 {
		words = []string{"menu"}
	}
	if words[0] == "--help" || words[0] == "-h" || len(words) == 2 && words[1] == "--help" {
		words = []string{"help"}
	}
	if words[0] == "scp" || words[0] == "rsync" {
		return refusal.New("bad_command", "This is a game server, and it has no files to copy.")
	}
	// A player's name may have quotes or end in punctuation, and without them it is someone else's.
	if typed := strings.Fields(line); len(typed) == 2 && acceptScreen.isCalled(typed[0]) && !isOption(typed[1]) {
		return c.read(acceptScreen, typed[1:], admin)
	}
	name, rest := cutName(rows, withoutSentenceEnd(words))
	if named := called(rows, name); len(named) > 0 && named[0].screen != nil {
		return c.read(named[0], rest, admin)
	}
	name, words = cutName(rows, words)
	named := called(rows, name)
	if len(named) == 0 {
		return misuse("There is no game or command %.32q. Choose from: %s.", name, strings.Join(choices(visible(rows, admin), name), ", "))
	}
	if named[0].Raw {
		_, c.text = firstWord(strings.TrimSpace(line))
		words = nil
	}
	return c.read(named[0], words, admin)
}

// Run answers a command that needs no screen. Its text has bare newlines.
func (c *Call) Run() (output string, err error) {
	err = c.traced(c.row, func() (err error) {
		output, err = c.run()
		return err
	})
	return output, err
}

func (c *Call) run() (output string, err error) {
	if err := c.authorise(c.row); err != nil {
		return "", err
	}
	if c.row.Large {
		err = c.arcade.MakeLarge(c.ctx, c.payer, func() (_ int, err error) {
			output, err = c.print()
			return len(output), err
		})
	} else {
		output, err = c.print()
	}
	if err == nil && c.visit == nil && !c.isAdmin() { // the chat cuts a long one short
		err = c.arcade.HoldAnswer(c.ctx, c.caller.Addr, len(output))
	}
	if err != nil {
		return "", err
	}
	c.recordReading()
	return output, nil
}

func (c *Call) print() (string, error) {
	answer, err := c.row.command(c)
	if err != nil {
		return "", err
	}
	if !c.has("json") || answer.data == nil {
		return answer.text, nil
	}
	encoded, err := json.MarshalIndent(answer.data, "", "  ")
	return string(encoded) + "\n", err
}

// commandLine returns the ssh command that runs some words without a terminal.
func (c *Call) commandLine(words string) string {
	return c.arcade.Address.SSHCommand(c.caller.Arrival) + " " + words
}
