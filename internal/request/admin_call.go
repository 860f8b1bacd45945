package request

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
)

// RunAsAdmin runs the admins' command with a name, and returns what its --json prints. The arguments are taken
// as they are. An option has no dashes, a switch has the value "on", and either is left out if its value is empty.
func RunAsAdmin(ctx context.Context, a *arcade.Arcade, caller accounts.Caller, name string, args []string, options map[string]string) ([]byte, error) {
	c := &Call{ctx: ctx, arcade: a, caller: caller, payer: a.Payer(caller)}
	if _, err := a.Moderator.Admin(caller); err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(called(commands(a.Hub.Games(), SSH), name), func(row *Row) bool { return row.Who != Admin || row.command == nil })
	if len(rows) == 0 {
		return nil, misuse("There is no admin command %.32q.", name)
	}
	words := []string{"--json"}
	for option, value := range options {
		switch {
		case strings.TrimSpace(value) == "":
		case slices.Contains(rows[0].Switches, option):
			words = append(words, "--"+option)
		default:
			words = append(words, "--"+option+"="+value)
		}
	}
	if err := c.read(rows[0], append(append(words, "--"), args...), true); err != nil {
		return nil, err
	}
	output, err := c.Run()
	return []byte(output), err
}

// AskAsAdmin is [RunAsAdmin] for a terminal's page, which wants the answer as a value.
func AskAsAdmin[T any](ctx context.Context, v *arcade.Visit, name string, args []string, options map[string]string) (value T, err error) {
	var c Call
	c.from(v)
	output, err := RunAsAdmin(ctx, v.Arcade, c.caller, name, args, options)
	if err == nil {
		err = json.Unmarshal(output, &value)
	}
	return value, err
}

func asAdmin(do func(*Call, moderation.Admin) (answer, error)) func(*Call) (answer, error) {
	return func(c *Call) (answer, error) {
		admin, err := c.arcade.Moderator.Admin(c.caller)
		if err != nil {
			return answer{}, err
		}
		return do(c, admin)
	}
}

// recordReading logs an admin's command whose handler does not. It leaves out the words, which may name anyone.
func (c *Call) recordReading() {
	if c.row.Who != Admin || c.row.Acts || c.row.InRoom {
		return
	}
	if admin, err := c.arcade.Moderator.Admin(c.caller); err == nil {
		admin.RecordReading(c.row.Name, "")
	}
}
