package tournament

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/protocol"
)

// Overview is [Client.Show] without the matches, at a price that follows the work.
func (c *Client) Overview(ctx context.Context, payer limits.Payer, name string) (*protocol.Tournament, error) {
	t, err := c.lookupFor(ctx, payer, name)
	if err == nil {
		err = pay(payer, limits.KeptBracketRow, t.rows())
	}
	if err != nil {
		return nil, err
	}
	return t.describe(c.people, 0), nil
}
