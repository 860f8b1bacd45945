package tournament

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

// accountsFresh is how long a rename, merge, deletion or ban may go unnoticed.
const accountsFresh = 2 * time.Second

// Config is what a [Director] needs.
type Config struct {
	Hub    *hub.Hub
	Store  *store.Store
	People *accounts.Directory
	Log    *slog.Logger
	// Cluster is nil on a single server.
	Cluster *cluster.Node
	// IsAdmin reports whether an SSH key is an admin's.
	IsAdmin func(key string) bool
}

// A Director runs the tournaments of one server. Any goroutine may use it, and
// every error is a refusal that is fit to show a player.
type Director struct {
	Config
	// NoShowTime is how long a match waits for a player. A test on the real clock may shorten it before Open.
	NoShowTime time.Duration

	inbox inbox
	// wake rouses a director who has no tournaments, and so no timer.
	wake   chan struct{}
	stop   func()
	opened chan struct{}

	// mu is held over calls to the hub and the store. No room ever waits for it.
	mu        sync.Mutex
	cups      []*cup // those that are unfinished or followed, oldest first
	followers map[*accounts.Presence]*follower
	halted    bool
	// calling has the accounts that other nodes are being asked to seat.
	calling map[int64]bool
	// stepped is when the last step began, in a cluster.
	stepped time.Time
}

// A cup is a tournament, with what is known of it only in this process.
type cup struct {
	*bracket.Tournament
	tables map[int]*table // by match
	// checked is when its accounts were last read.
	checked time.Time
	// lenientUntil gives players time to come back after a restart.
	lenientUntil time.Time
	// shown is what its followers were last sent, and shownAt when that was compared.
	shown   *protocol.Tournament
	shownAt time.Time

	// These are for a cluster. cleared is when each match last lost its table, callsFrom is
	// when the first may be set, askedAt when an edge last followed, and taken the age of a copy.
	cleared                   map[int]time.Time
	callsFrom, askedAt, taken time.Time
}

func newCup(t *bracket.Tournament) *cup {
	return &cup{Tournament: t, tables: map[int]*table{}, cleared: map[int]time.Time{}}
}

// New returns a director who does nothing until Open.
func New(c Config) *Director {
	return &Director{
		Config: c, NoShowTime: time.Minute, wake: make(chan struct{}, 1), stop: func() {},
		opened: make(chan struct{}), followers: map[*accounts.Presence]*follower{}, calling: map[int64]bool{},
	}
}

// Open takes up the unfinished tournaments, with any rounds that the hub has restored.
// In a cluster, call it on every node, once the hub has started.
func (d *Director) Open(ctx context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := errors.Join(d.takeUp(ctx), d.serve()); err != nil {
		return err
	}
	close(d.opened)
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { d.run(ctx) })
	d.stop = func() {
		cancel()
		running.Wait()
	}
	return nil
}

func (d *Director) takeUp(ctx context.Context) error {
	if d.copies() {
		return nil
	}
	stored, err := d.Store.UnfinishedTournaments(ctx)
	if err != nil {
		return err
	}
	for i := range stored {
		c := newCup(&stored[i])
		c.lenientUntil = time.Now().Add(returnTime)
		if d.Cluster != nil {
			c.callsFrom = time.Now().Add(listTime)
		}
		d.cups = append(d.cups, c)
	}
	if d.Cluster == nil {
		d.adoptRooms()
	}
	return nil
}

// Halt calls no more matches and gives no more forfeits, since a server that is
// shutting down seats nobody. Rounds that end are still counted.
func (d *Director) Halt() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.halted = true
}

// Close counts the last rounds. Call it after the hub's Close, and before the store's.
func (d *Director) Close() {
	d.stop()
	d.countNow()
}

// CountRounds hands the store every round that [Director.Played] has taken. It waits for Open.
func (d *Director) CountRounds(ctx context.Context) error {
	select {
	case <-d.opened:
		d.countNow()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (d *Director) countNow() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.countRounds()
}

// keep makes a cup one that is stepped.
func (d *Director) keep(c *cup) {
	d.cups = append(d.cups, c)
	d.rouse()
}

func (d *Director) rouse() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// kept returns the latest cup with a name, or nil.
func (d *Director) kept(name string) *cup {
	for _, c := range slices.Backward(d.cups) {
		if strings.EqualFold(c.Name, name) {
			return c
		}
	}
	return nil
}

// find is kept, but reads a finished tournament back from the store.
func (d *Director) find(ctx context.Context, name string) (*cup, error) {
	if c := d.kept(name); c != nil {
		return c, nil
	}
	c, err := d.load(ctx, name)
	if err == nil {
		d.keep(c)
	}
	return c, err
}

func (d *Director) load(ctx context.Context, name string) (*cup, error) {
	t, err := d.Store.Tournament(ctx, strings.ToLower(name))
	return newCup(t), refusal.FromStore(d.Log, err)
}

// save stores a change, together with the round that made it, if any.
func (d *Director) save(c *cup, played *room.Result) {
	c.Version++
	c.Changed, c.shownAt = time.Now(), time.Time{}
	if played == nil {
		played = &room.Result{}
	}
	if err := d.Store.SaveTournament(c.Tournament, played.Round, played.ShowRatings); err != nil {
		d.Log.Error("a tournament could not be stored", "tournament", c.Name, "error", err)
	}
}

// checkAccounts keeps a cup up with its accounts, and returns their ratings.
func (d *Director) checkAccounts(ctx context.Context, c *cup) map[int64]int {
	c.checked = time.Now()
	holders, err := d.Store.TournamentAccounts(ctx, c.Tournament)
	if err != nil {
		return nil // the next check will do
	}
	if c.Follow(holders) {
		d.save(c, nil)
	}
	ratings := map[int64]int{}
	for _, h := range holders {
		ratings[h.ID] = h.Rating
	}
	return ratings
}
