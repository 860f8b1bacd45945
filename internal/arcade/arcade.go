package arcade

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/inbox"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/people/visits"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/replay/cache"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/tracing"
	"github.com/hovershell/hovershell/internal/transport/quota"
	"github.com/hovershell/hovershell/store"
)

// Config is what an [Arcade] needs. Hub, Log, and either Store or Records are required.
type Config struct {
	Hub *hub.Hub
	Log *slog.Logger
	// Tracer is by default off.
	Tracer tracing.Tracer
	// Peers are by default [NoPeers].
	Peers *Peers
	// Store and Replays are nil on a node that is not the home. Replays may be nil anywhere.
	Store   *store.Store
	Replays *library.Library
	// Records is how visitors reach those two from any node. By default it is made of them.
	Records repository.Store
	// Name is the server's, and MOTD its message of the day until an admin sets another: see [moderation.Moderator.MOTD].
	Name, MOTD string
	Address    Address
	// MaxPlayers and MaxPerIP are off at zero.
	MaxPlayers, MaxPerIP int
	// MaxConnections, unless it is zero, also counts those that have no visit.
	MaxConnections int
	// Memory, if set, can refuse for want of it.
	Memory MemoryGauge
	// Answers, if set, bounds the replays that are open and the large answers that wait to be read.
	Answers *quota.Pool
	// Late, if set, reports that ticks run late. The server is then full.
	Late func() bool
	// Private admits only listed keys, and the browsers linked to them.
	Private bool
	// Warning, if set, says what needs the host soon, though all still works.
	Warning func() string
}

// A MemoryGauge refuses newcomers first, and later any connection.
type MemoryGauge interface {
	CheckNewcomer() error
	CheckConnection() error
}

// An Arcade is the parts of one server, joined.
type Arcade struct {
	Config
	People    *accounts.Directory
	Notices   *notices.Dispatcher
	Inbox     inbox.Inbox
	Addresses *limits.Addresses
	Moderator *moderation.Moderator
	Reports   stats.Reporter
	// Tournaments does nothing by itself until it is opened.
	Tournaments *tournament.Client
	// Director is nil where Store is.
	Director  *tournament.Director
	Admission Admission
	Started   time.Time

	visits    *visits.Counter
	admitting sync.Mutex
	outage    atomic.Pointer[string] // what players were last told, if it still holds
	lobby     recentLobby
	activity  recentActivity
	bytesSent atomic.Int64
	viewed    cache.Cache
	pictures  pictureCache
	turns     sync.Map // a channel for each kind of large answer
}

// New returns an arcade with nobody in it.
func New(c Config) *Arcade {
	if c.Records == nil {
		c.Records = repository.NewLocal(c.Store, c.Replays)
	}
	c.Peers = cmp.Or(c.Peers, NoPeers())
	people := accounts.New(c.Hub, c.Records, c.Peers.Accounts, c.Log)
	dispatcher := notices.New(people, c.Peers.Notices)
	a := &Arcade{
		Config:    c,
		Started:   time.Now(),
		People:    people,
		visits:    visits.NewCounter(people, c.Records),
		Notices:   dispatcher,
		Inbox:     inbox.Inbox{People: people, Dispatcher: dispatcher, Store: c.Records, Log: c.Log},
		Addresses: &limits.Addresses{Max: c.MaxPerIP, Total: c.MaxConnections},
		Moderator: moderation.New(moderation.Config{People: people, Notices: dispatcher, Hub: c.Hub, Store: c.Records, Log: c.Log, Peers: c.Peers.Moderation, Private: c.Private, MOTD: c.MOTD}),
	}
	if c.Memory != nil {
		a.Addresses.Full = c.Memory.CheckConnection
	}
	a.Reports = stats.Reporter{People: people, Hub: c.Hub, Store: c.Records, Log: c.Log, Nodes: c.Peers.Nodes, BytesSent: a.BytesSent}
	a.Inbox.Revise = a.reviseRace
	a.Tournaments, a.Director = c.Peers.Tournaments(tournament.Config{Hub: c.Hub, Store: c.Store, People: people, Notices: a.Notices, Log: c.Log, IsAdmin: a.Moderator.IsAdmin})
	if c.Store != nil {
		if err := inbox.RestoreLobby(context.Background(), c.Hub, c.Records); err != nil {
			c.Log.Warn("the lobby's earlier chat cannot be read", "error", err)
		}
		inbox.KeepLobby(c.Hub, c.Store)
		moderation.KeepChat(c.Hub, c.Store)
		if err := errors.Join(c.Store.UseMOTDFlag(context.Background(), c.MOTD), a.Moderator.RefreshMOTD(context.Background())); err != nil {
			c.Log.Warn("the message of the day may be out of date", "error", err)
		}
	}
	people.Opens = func(d store.Device) bool { return !c.Private || a.Moderator.Lists(d.Fingerprint) }
	if c.Store != nil {
		c.Store.OnNewBest(func(best store.NewBest) { go a.announceBest(best) })
	}
	return a
}

// Identify finds the account of an arrival who may come in. It refuses with the
// codes "bad_token", "banned" and "private".
func (a *Arcade) Identify(ctx context.Context, arrival accounts.Arrival) (accounts.Caller, error) {
	caller, err := a.People.Identify(ctx, arrival)
	if refusal.Code(err) == "unavailable" && a.Moderator.IsAdmin(arrival.Key) {
		return accounts.Caller{Arrival: arrival}, nil // as a guest, to see what is wrong
	}
	if refusal.Code(err) == "bad_token" {
		return caller, cmp.Or(a.Moderator.CheckKeptBan(ctx, arrival), err)
	}
	if err == nil {
		err = a.Moderator.Admit(ctx, &caller)
	}
	return caller, err
}

// Payer returns who the requests of a caller with no visit are counted against.
// An admin's commands are free, so that they work whatever the address has done.
func (a *Arcade) Payer(caller accounts.Caller) limits.Payer {
	switch {
	case a.Moderator.IsAdmin(caller.Key):
		return limits.Payer{}
	case caller.Account.ID == 0:
		return a.Addresses.Guest(caller.Addr, nil)
	}
	return a.Addresses.Account(caller.Addr, &a.People.Record(caller.Account).Usage)
}

// Link joins an arrival to the account that made a code, and stands in for
// [Arcade.Identify]. The payer is charged if the code is wrong.
func (a *Arcade) Link(ctx context.Context, payer limits.Payer, linking accounts.Linking) (accounts.Caller, error) {
	// A key must not leave a ban behind, nor any device a mute. A browser that is barred may still use a code.
	former, err := a.Identify(ctx, linking.Arrival)
	if err != nil && linking.Via == accounts.ViaSSH {
		return accounts.Caller{}, err
	}
	if err := payer.Check(limits.WrongCode); err != nil {
		return accounts.Caller{}, err
	}
	linking.Admit = a.Moderator.Admit
	caller, err := a.People.Link(ctx, linking)
	if refusal.Code(err) == "bad_code" {
		_ = payer.Spend(limits.WrongCode) // the answer is the same either way
	}
	if err != nil || former.Account.ID == 0 {
		return caller, err
	}
	return caller, a.Moderator.CarryMute(ctx, a.People.Record(former.Account), a.People.Record(caller.Account))
}

// BytesSent is the total that the front ends have counted with [Visit.CountSent].
func (a *Arcade) BytesSent() int64 { return a.bytesSent.Load() }

// Health is nil, or says why results are waiting to be stored.
func (a *Arcade) Health() error { return a.Records.Health() }
