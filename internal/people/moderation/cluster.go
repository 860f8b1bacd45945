package moderation

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const (
	// catchingUpAtOnce bounds a node's questions to the home, which every node may be asking.
	catchingUpAtOnce = 8
	retryAfter       = 500 * time.Millisecond
)

// sanctioned names whom a new ban or mute is on: an account, or addresses.
type sanctioned struct {
	Player    int64
	Addresses netip.Prefix
	Mute      bool
}

// enforce applies a stored sanction to those who are connected, on every node.
func (m *Moderator) enforce(c store.Sanction) {
	s := sanctioned{c.Player, c.Address, c.Mute}
	m.tellOthers(s)
	m.enforceHere(s)
}

func (m *Moderator) enforceHere(s sanctioned) {
	if s.Player != 0 {
		m.Review(m.config.People.Connections(s.Player))
		return
	}
	m.Review(slices.DeleteFunc(m.config.People.Everyone(), func(p *accounts.Presence) bool {
		return !s.Addresses.Contains(p.Arrival().Addr.Unmap())
	}))
	if !s.Mute {
		m.dismissOutsiders(s.Addresses)
	}
}

// CatchUp holds every connection of this node to what is stored, after orders were
// missed. It returns at once, and keeps trying until the home has answered for all.
func (m *Moderator) CatchUp() {
	if m.missed.Add(1) > 1 {
		return
	}
	go func() {
		for !m.config.Cluster.Conn.IsClosed() {
			missed := m.missed.Load()
			if m.catchUp() == nil && m.missed.CompareAndSwap(missed, 0) {
				return
			}
			time.Sleep(retryAfter)
		}
	}()
}

func (m *Moderator) catchUp() error {
	checks, ctx := errgroup.WithContext(context.Background())
	checks.SetLimit(catchingUpAtOnce)
	checks.Go(func() error { return m.reviewOutsiders(ctx) })
	for _, p := range m.config.People.Everyone() {
		checks.Go(func() error {
			if err := m.config.People.Refresh(ctx, p); err != nil {
				return err
			}
			err := m.readmit(ctx, p)
			if code := refusal.Code(err); code == "banned" || code == "private" {
				p.Dismiss(code, err.Error())
				return nil
			}
			return err
		})
		if ctx.Err() != nil {
			break
		}
	}
	return checks.Wait()
}

// cutOff is what an admin should know of an order that needs no store.
func (m *Moderator) cutOff() string {
	if node := m.config.Cluster; node != nil && !node.Connected() {
		return " (NATS is away, so this reached only the node " + node.Self.Name + ".)"
	}
	return ""
}
