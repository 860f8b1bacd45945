package moderation

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/store"
)

// Config is what a [Moderator] needs.
type Config struct {
	People *accounts.Directory
	Hub    *room.Hub
	Store  *store.Store
	Log    *slog.Logger
	// Private admits only listed keys, and the browsers linked to them.
	Private bool
}

// A Moderator applies one server's rules to its visitors.
type Moderator struct {
	config Config
	keys   atomic.Pointer[Keys]

	mu        sync.Mutex
	outsiders map[*outsider]struct{}
}

// New returns a moderator with no keys listed.
func New(config Config) *Moderator {
	m := &Moderator{config: config, outsiders: map[*outsider]struct{}{}}
	m.keys.Store(&Keys{})
	return m
}

// Keys holds SHA256 fingerprints of SSH keys.
type Keys struct {
	Admins []string
	// Players may enter a private server, as admins may.
	Players []string
}

// SetKeys replaces the listed keys.
func (m *Moderator) SetKeys(keys Keys) { m.keys.Store(&keys) }

// IsAdmin reports whether a key is an admin's now.
func (m *Moderator) IsAdmin(key string) bool { return slices.Contains(m.keys.Load().Admins, key) }

// Lists reports whether a key may enter a private server.
func (m *Moderator) Lists(key string) bool {
	return m.IsAdmin(key) || slices.Contains(m.keys.Load().Players, key)
}

// Admit refuses a caller who may not come in, with the code "banned" or
// "private". Admins pass every bar, so that they cannot lock themselves out.
func (m *Moderator) Admit(ctx context.Context, caller accounts.Caller) error {
	if m.IsAdmin(caller.Key) {
		return nil
	}
	ban, err := m.config.Store.FindBan(ctx, caller.Account.ID, caller.Addr.Unmap())
	if err == nil {
		return refusal.New("banned", "%s", banNotice(ban))
	}
	if !errors.Is(err, store.ErrNotFound) {
		return refusal.FromStore(m.config.Log, err)
	}
	return m.checkListed(ctx, caller.Arrival, caller.Account.ID)
}

func (m *Moderator) checkListed(ctx context.Context, arrival accounts.Arrival, account int64) error {
	if !m.config.Private || m.Lists(arrival.Key) {
		return nil
	}
	if arrival.Via == accounts.ViaSSH {
		return refusal.New("private", "This server is private. Ask its host to list your SSH key.")
	}
	devices, err := m.config.People.Devices(ctx, account)
	if err != nil || slices.ContainsFunc(devices, func(d store.Device) bool { return m.Lists(d.Fingerprint) }) {
		return err
	}
	return refusal.New("private", "This server is private. Sign in over SSH with a listed key, and enter a link code here.")
}

// HasAdmins reports whether any key is an admin's now.
func (m *Moderator) HasAdmins() bool { return len(m.keys.Load().Admins) > 0 }
