package tournament

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/bracket"
)

// rows is the size by which a tournament is priced.
func (t *Live) rows() int { return len(t.Entrants) + len(t.Matches) }

// statusRows is the size of what a follower is sent.
func (t *Live) statusRows() int { return len(t.Entrants) + min(len(t.Matches), maxShown) }

// large reports whether it has more matches than a follower is sent.
func (t *Live) large() bool { return len(t.Matches) > maxShown }

// pay charges for some rows, unless the payer is in debt already.
func pay(payer limits.Payer, cost limits.Cost, rows int) error {
	if err := payer.Check(cost); err != nil {
		return err
	}
	payer.Owe(cost, rows)
	return nil
}

// lookupFor is Lookup for a visitor, who pays for a finished tournament since it may be read from the store.
func (c *Client) lookupFor(ctx context.Context, payer limits.Payer, name string) (Live, error) {
	if err := payer.Check(limits.KeptBracketRow); err != nil {
		return Live{}, err
	}
	t, err := c.Lookup(ctx, name)
	if err == nil && t.State == bracket.Done {
		err = pay(payer, limits.KeptBracketRow, t.rows())
	}
	return t, err
}

// PayForStatus charges for the status with which following or entering a tournament is answered.
func (c *Client) PayForStatus(ctx context.Context, payer limits.Payer, name string) error {
	t, err := c.lookupFor(ctx, payer, name)
	if err != nil {
		return err
	}
	return pay(payer, limits.SentBracketRow, t.statusRows())
}

// PayForOrder charges for storing a tournament again, and for the status that may follow.
func (c *Client) PayForOrder(ctx context.Context, payer limits.Payer, name string) error {
	t, err := c.lookupFor(ctx, payer, name)
	if err != nil {
		return err
	}
	if err := pay(payer, limits.KeptBracketRow, t.rows()); err != nil {
		return err
	}
	payer.Owe(limits.SentBracketRow, t.statusRows())
	return nil
}
