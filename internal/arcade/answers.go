package arcade

import (
	"context"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	// smallAnswer is no more than a connection's own buffers hold.
	smallAnswer = 32 << 10
	turnWait    = 15 * time.Second
)

// takeTurn waits until no other answer of a kind is being made. So they take one core at most,
// and each is paid for before the next is allowed.
func (a *Arcade) takeTurn(ctx context.Context, kind string) (done func(), err error) {
	stored, _ := a.turns.LoadOrStore(kind, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
	case <-time.After(turnWait):
	}
	return nil, refusal.New("server_full", "The server is busy with other requests for %s. Try again in a moment.", kind)
}

// MakeLarge makes an answer that may be large, in its turn, and
// charges for the size that build returns. It refuses a payer who still owes for an earlier one.
func (a *Arcade) MakeLarge(ctx context.Context, payer limits.Payer, build func() (size int, err error)) error {
	if err := payer.Check(limits.ReportKilobyte); err != nil {
		return err
	}
	done, err := a.takeTurn(ctx, "reports")
	if err != nil {
		return err
	}
	defer done()
	if err := payer.Check(limits.ReportKilobyte); err != nil {
		return err
	}
	size, err := build()
	payer.Owe(limits.ReportKilobyte, size>>10)
	return err
}

// HoldAnswer counts the memory of an answer that waits to be read, until the context ends.
// It refuses one for which there is none.
func (a *Arcade) HoldAnswer(ctx context.Context, addr netip.Addr, size int) error {
	if size <= smallAnswer {
		return nil
	}
	release, err := a.Answers.Hold(limits.Network(addr), nil, int64(size))
	if err == nil {
		context.AfterFunc(ctx, release)
	}
	return err
}
