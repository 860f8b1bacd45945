package arcade

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/text"
	"github.com/hovershell/hovershell/room"
)

// spareVisits are kept on a full server for admins, and for players who come
// back to a seat.
const spareVisits = 16

// A Visit is one admitted connection. It is a member of the hub, with an
// account or as a guest. Any goroutine may use it. Methods that take a context
// may wait about a second for the database.
type Visit struct {
	*room.Member
	Arcade *Arcade

	began                             time.Time
	guest                             room.Person
	lines, actions, settings, guesses *rate.Limiter
	bytesSent                         atomic.Int64

	mu       sync.Mutex
	caller   Caller
	groups   map[string]bool
	onlooker bool // last asked to watch
}

// Admit puts a caller in the lobby, as a guest if they have no account. It
// refuses with the code "server_full". End the visit with Close or Drop.
func (a *Arcade) Admit(caller Caller) (*Visit, error) {
	v := &Visit{
		Arcade:   a,
		began:    time.Now(),
		lines:    text.NewLineLimiter(),
		actions:  rate.NewLimiter(2, 30),
		settings: rate.NewLimiter(10, 100),
		guesses:  rate.NewLimiter(rate.Every(10*time.Second), 5),
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.lastGuest++
	v.guest = room.Person{ID: -a.lastGuest, Name: fmt.Sprintf("guest-%d", 1000+a.lastGuest%99000), Via: caller.Via}
	v.Member = a.Hub.Enter(v.guest)
	v.signIn(caller)

	limit := a.MaxPlayers
	if _, _, returning := v.Held(); returning || v.Admin() {
		limit += spareVisits
	}
	if a.MaxPlayers > 0 && len(a.visits) >= limit {
		v.Member.Close()
		return nil, refuse("server_full", "The server is full: it takes %d players. Try again in a few minutes.", a.MaxPlayers)
	}
	a.visits[v] = struct{}{}
	a.Log.Info("player connected", "name", v.Person().Name, "via", caller.Via, "address", caller.Addr)
	return v, nil
}

func (v *Visit) signIn(caller Caller) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.caller = caller
	account := caller.Account
	if account.ID == 0 {
		return
	}
	v.Become(room.Person{ID: account.ID, Name: account.Name, Bot: account.Bot, Via: caller.Via})
	for id := range account.Ignored {
		v.Ignore(id, true)
	}
	v.Arcade.Store.Seen(account.ID)
}

// Arrival returns the connection's address, key and token. The token is a new
// one after Register or Link.
func (v *Visit) Arrival() Arrival {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.caller.Arrival
}

// Admin reports whether the visit's key is an admin's now.
func (v *Visit) Admin() bool { return v.Arcade.isAdmin(v.Arrival().Key) }

// Close ends a visit that the player meant to end, and gives up the seat.
func (v *Visit) Close() {
	v.Member.Close()
	v.end()
}

// Drop ends a visit whose connection was lost, and keeps the seat for a while.
// After Close it does nothing, so it can be deferred.
func (v *Visit) Drop() {
	v.Member.Drop()
	v.end()
}

func (v *Visit) end() {
	a := v.Arcade
	a.mu.Lock()
	_, present := a.visits[v]
	delete(a.visits, v)
	a.mu.Unlock()
	if !present {
		return
	}
	person := v.Person()
	if !person.Guest() {
		a.Store.Seen(person.ID)
	}
	a.Log.Info("player disconnected", "name", person.Name, "via", person.Via, "stayed", time.Since(v.began).Round(time.Second))
}

// Join is [room.Member.Join], with a limit on how often.
func (v *Visit) Join(request room.Request) error {
	if err := v.act(); err != nil {
		return err
	}
	if err := v.Member.Join(request); err != nil {
		return err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.onlooker = request.Watch
	return nil
}

// act limits the requests that cost the server, or other players, something.
func (v *Visit) act() error {
	if !v.actions.Allow() {
		return refuse("rate_limited", "Slow down: the limit is 30 requests, then 2 a second.")
	}
	return nil
}

// CountSent adds to the traffic figures.
func (v *Visit) CountSent(bytes int) {
	v.bytesSent.Add(int64(bytes))
	v.Arcade.bytesSent.Add(int64(bytes))
}

// SetGroup puts the visit in a named group, or takes it out. Groups are for a
// game's own messages.
func (v *Visit) SetGroup(name string, member bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !member {
		delete(v.groups, name)
		return
	}
	if v.groups == nil {
		v.groups = map[string]bool{}
	}
	v.groups[name] = true
}

// InGroup reports whether the visit is in a named group.
func (v *Visit) InGroup(name string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.groups[name]
}

func (v *Visit) notify(format string, args ...any) {
	v.Send(room.Event{Kind: room.Notice, Text: fmt.Sprintf(format, args...)})
}
