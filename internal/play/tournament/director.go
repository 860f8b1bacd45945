package tournament

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// accountsFresh is how long a rename, merge, deletion or ban may go unnoticed.
const accountsFresh = 2 * time.Second

// Config is what a [Director] and a [Client] need. A client needs no Store.
type Config struct {
	Hub     *hub.Hub
	Store   *store.Store
	People  *accounts.Directory
	Notices *notices.Dispatcher
	Log     *slog.Logger
	// IsAdmin reports whether an SSH key is an admin's.
	IsAdmin func(key string) bool
}

// A Director runs the tournaments of one server. Any goroutine may use it, and
// every error is a refusal that is fit to show a player.
type Director struct {
	Config
	// NoShowTime is how long a match waits for a player. A test on the real clock may shorten it before Open.
	NoShowTime time.Duration

	clients Clients
	lag     Lag
	inbox   inbox
	// wake starts a step at once. A director with no tournaments has no timer.
	wake   chan struct{}
	stop   func()
	opened chan struct{}

	// mu is held over calls to the hub, the store and the clients. No room ever waits for it.
	mu          sync.Mutex
	tournaments []*managed // those that are unfinished or followed, oldest first
	halted      bool
	lastStamp   int64
	announced   map[int64]*rate.Limiter // by organiser
}

// A managed tournament has what only the director knows of it.
type managed struct {
	Live
	// shared says that a copy has the same bracket, and copiedAt is when the last was made.
	shared   bool
	copiedAt time.Time
	// checkedAt is when its accounts were last read, as holders, for the version checked.
	checkedAt time.Time
	holders   []bracket.Holder
	checked   int
	// After a restart, no match is called before callsFrom, and nobody forfeits before lenientUntil.
	callsFrom, lenientUntil time.Time
	// reminded has when each entrant was lately told that the start is near.
	reminded map[int64]time.Time
	// retryAt is when to try again what its schedule needs.
	retryAt time.Time
	// closedAt is when each match last stopped being active.
	closedAt map[int]time.Time
}

func newManaged(t *bracket.Tournament) *managed {
	return &managed{Live: Live{Tournament: t, Active: map[int]*ActiveMatch{}}, closedAt: map[int]time.Time{}}
}

// edit must be called before the bracket is changed.
func (t *managed) edit() {
	if t.shared {
		t.Tournament, t.shared = t.Clone(), false
	}
}

// NewDirector returns one that does nothing until Open.
func NewDirector(c Config, clients Clients, lag Lag) *Director {
	return &Director{
		Config: c, NoShowTime: time.Minute, clients: clients, lag: lag,
		wake: make(chan struct{}, 1), stop: func() {}, opened: make(chan struct{}), announced: map[int64]*rate.Limiter{},
	}
}

// Open takes up the unfinished tournaments, with any rounds that the hub has restored.
// Call it once the hub has started.
func (d *Director) Open(ctx context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	stored, err := d.Store.UnfinishedTournaments(ctx)
	if err != nil {
		return err
	}
	for i := range stored {
		t := newManaged(&stored[i])
		t.callsFrom, t.lenientUntil = time.Now().Add(d.lag.Start), time.Now().Add(returnTime)
		d.tournaments = append(d.tournaments, t)
	}
	d.sweepRooms(d.rooms())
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

// Lookup returns the latest tournament with a name.
func (d *Director) Lookup(ctx context.Context, name string) (Live, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	t, err := d.find(ctx, name)
	if err != nil {
		return Live{}, err
	}
	if time.Since(t.checkedAt) > accountsFresh {
		d.checkAccounts(ctx, t)
	}
	return d.copyOf(t), nil
}

// copyOf shares the bracket, which is cloned only when it next changes.
func (d *Director) copyOf(t *managed) Live {
	t.shared, t.copiedAt = true, time.Now()
	d.lastStamp = max(d.lastStamp+1, t.copiedAt.UnixNano())
	copied := Live{Tournament: t.Tournament, Active: map[int]*ActiveMatch{}, Stamp: d.lastStamp}
	for match, active := range t.Active {
		copied.Active[match] = new(*active)
		copied.Active[match].watch = roomWatch{}
	}
	return copied
}

// keep makes a tournament one that is stepped, in place of a finished one of its name.
func (d *Director) keep(t *managed) {
	d.tournaments = slices.DeleteFunc(d.tournaments, func(other *managed) bool { return other.Name == t.Name })
	d.tournaments = append(d.tournaments, t)
	d.stepSoon()
}

func (d *Director) stepSoon() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// kept returns the latest tournament with a name, or nil.
func (d *Director) kept(name string) *managed {
	for _, t := range slices.Backward(d.tournaments) {
		if strings.EqualFold(t.Name, name) {
			return t
		}
	}
	return nil
}

// find is kept, but reads a finished tournament back from the store.
func (d *Director) find(ctx context.Context, name string) (*managed, error) {
	if t := d.kept(name); t != nil {
		return t, nil
	}
	t, err := d.load(ctx, name)
	if err == nil {
		d.keep(t)
	}
	return t, err
}

func (d *Director) load(ctx context.Context, name string) (*managed, error) {
	t, err := d.Store.Tournament(ctx, strings.ToLower(name))
	return newManaged(t), store.Refusal(d.Log, err)
}

// save stores a change, together with the round that made it, if any.
func (d *Director) save(t *managed, played *room.Result) {
	t.Version++
	t.Changed = time.Now()
	if t.Winner() != 0 && !t.Announced {
		t.Announced = true
		defer d.announceWinner(t)
	}
	if played == nil {
		played = &room.Result{}
	}
	if err := d.Store.SaveTournament(t.Tournament, played.Round, played.ShowRatings); err != nil {
		d.Log.Error("a tournament could not be stored", "tournament", t.Name, "error", err)
	}
}

// checkAccounts keeps a tournament up with its accounts, and returns their ratings.
func (d *Director) checkAccounts(ctx context.Context, t *managed) map[int64]int {
	t.checkedAt = time.Now()
	holders, err := d.Store.TournamentAccounts(ctx, t.Tournament)
	if err != nil {
		return nil // the next check will do
	}
	if t.checked != t.Version || !slices.Equal(holders, t.holders) {
		t.edit()
		if t.Follow(holders) {
			d.save(t, nil)
		}
		t.holders, t.checked = holders, t.Version
	}
	ratings := map[int64]int{}
	for _, h := range holders {
		ratings[h.ID] = h.Rating
	}
	return ratings
}
