package moderation

import (
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/store"
)

// Config is what a [Moderator] needs.
type Config struct {
	People  *accounts.Directory
	Notices *notices.Dispatcher
	Hub     *hub.Hub
	Store   repository.Store
	Log     *slog.Logger
	Peers   Peers
	// Private admits only listed keys, and the browsers linked to them.
	Private bool
	// MOTD is the message of the day, unless an admin has set another.
	MOTD string
}

// A Moderator applies one server's rules to its visitors.
type Moderator struct {
	Sessions *Sessions

	config    Config
	keys      atomic.Pointer[Keys]
	motd      atomic.Pointer[store.MOTD]
	alertSink atomic.Pointer[func(Alert)]
	// departed has the guests who spoke on this process, and inReports those on either side of a report.
	departed, inReports addressBook

	mu        sync.Mutex
	anonymous map[*anonymous]struct{}
	readings  map[reading]time.Time
}

// New returns a moderator with no keys listed.
func New(config Config) *Moderator {
	m := &Moderator{config: config, anonymous: map[*anonymous]struct{}{}, readings: map[reading]time.Time{}}
	m.Sessions = &Sessions{m: m}
	m.keys.Store(&Keys{})
	config.People.MuteNotice = func(mute accounts.Mute) string { return "You are " + muteText(mute) }
	return m
}

// Keys holds SHA256 fingerprints of SSH keys.
type Keys struct {
	Admins []string `json:"admins"`
	// Players may enter a private server, as admins may.
	Players []string `json:"players"`
}

// SetKeys takes the keys that this process's files list. On a cluster, those of the home count.
func (m *Moderator) SetKeys(keys Keys) { m.config.Peers.ShareKeys(keys, m.useKeys) }

// useKeys replaces the listed keys, and puts out whoever got in only by one that is gone.
func (m *Moderator) useKeys(keys Keys) {
	old := m.keys.Swap(&keys)
	m.Sessions.revokeUnlisted(old.Admins)
	gone := func(key string) bool {
		return slices.Contains(old.Admins, key) && !m.IsAdmin(key) || slices.Contains(old.Players, key) && !m.Lists(key)
	}
	// A browser gets in by its account's keys. Nobody else is checked, since whoever cannot be is closed.
	browsers := m.config.Private && slices.ContainsFunc(slices.Concat(old.Admins, old.Players), gone)
	m.Review(slices.DeleteFunc(m.config.People.Everyone(), func(p *accounts.Presence) bool {
		return !gone(p.Arrival().Key) && (!browsers || p.Arrival().Via == accounts.ViaSSH)
	}))
}

// IsAdmin reports whether a key is an admin's now.
func (m *Moderator) IsAdmin(key string) bool { return slices.Contains(m.keys.Load().Admins, key) }

// Lists reports whether a key may enter a private server.
func (m *Moderator) Lists(key string) bool {
	return m.IsAdmin(key) || slices.Contains(m.keys.Load().Players, key)
}

// HasAdmins reports whether any key is an admin's now.
func (m *Moderator) HasAdmins() bool { return len(m.keys.Load().Admins) > 0 }
