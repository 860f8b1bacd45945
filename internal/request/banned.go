package request

import (
	"context"
	"fmt"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
)

// ParseBanned is [Parse] for a caller whom a ban keeps out. Their data is still theirs to
// download or delete. Any other line is refused with the ban, which then says so.
func ParseBanned(ctx context.Context, a *arcade.Arcade, caller accounts.Caller, line string, ban error) (*Call, error) {
	if caller.Account.ID == 0 {
		return nil, ban
	}
	c := &Call{ctx: ctx, arcade: a, caller: caller, payer: a.Payer(caller)}
	if c.parseSSH([]*Row{Export, DeleteAccount.Row}, line, false) != nil {
		return nil, fmt.Errorf("%w\nYou can still download or delete your data. The ban stays.\n    %s\n    %s",
			ban, c.commandLine("export"), c.commandLine("erase YOUR-NAME"))
	}
	return c, c.pay(c.row.Cost)
}
