package arcade

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/store"
)

// The front ends, for [Arrival.Via].
const (
	ViaSSH = "ssh"
	ViaWeb = "web"
)

// Config is what an [Arcade] needs. Hub, Store and Log are required.
type Config struct {
	Hub   *room.Hub
	Store *store.Store
	Log   *slog.Logger
	// Name is the server's, and MOTD its message of the day.
	Name, MOTD string
	Address    Address
	// MaxPlayers and MaxPerIP are off at zero.
	MaxPlayers, MaxPerIP int
	// Private admits only listed keys, and the browsers linked to them.
	Private bool
}

// An Arcade is one server's people.
type Arcade struct {
	Config
	addresses addressBook
	codes     linkCodes
	keys      atomic.Pointer[Keys]
	bytesSent atomic.Int64

	mu        sync.Mutex
	visits    map[*Visit]struct{}
	outsiders map[*outsider]struct{}
	lastGuest int64
}

// New returns an arcade with nobody in it.
func New(config Config) *Arcade {
	a := &Arcade{Config: config, visits: map[*Visit]struct{}{}, outsiders: map[*outsider]struct{}{}}
	a.addresses.maxConnections = config.MaxPerIP
	a.SetKeys(Keys{})
	return a
}

// Keys holds SHA256 fingerprints of SSH keys.
type Keys struct {
	Admins []string
	// Players may enter a private server, as admins may.
	Players []string
}

// SetKeys replaces the listed keys.
func (a *Arcade) SetKeys(keys Keys) { a.keys.Store(&keys) }

func (a *Arcade) isAdmin(key string) bool { return slices.Contains(a.keys.Load().Admins, key) }

func (a *Arcade) isListed(key string) bool {
	return a.isAdmin(key) || slices.Contains(a.keys.Load().Players, key)
}

// Visits returns everyone who is connected, in no order.
func (a *Arcade) Visits() []*Visit {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Collect(maps.Keys(a.visits))
}

func (a *Arcade) visitsOf(id int64) []*Visit {
	return slices.DeleteFunc(a.Visits(), func(v *Visit) bool { return v.Person().ID != id })
}

// Announce shows a notice to everyone.
func (a *Arcade) Announce(code, text string) {
	for _, v := range a.Visits() {
		v.Send(room.Event{Kind: room.Notice, Code: code, Text: text})
	}
}

// BytesSent is the total that the front ends have counted with [Visit.CountSent].
func (a *Arcade) BytesSent() int64 { return a.bytesSent.Load() }

// Health is nil, or says why results are waiting to be stored.
func (a *Arcade) Health() error { return a.Store.Health() }

func refuse(code, format string, args ...any) *room.Error {
	return &room.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

var storeCodes = map[error]string{
	store.ErrNotFound:    "not_found",
	store.ErrNameTaken:   "name_taken",
	store.ErrBadName:     "bad_name",
	store.ErrUnavailable: "unavailable",
	store.ErrLastDevice:  "last_device",
}

// explain turns an error from the store into a refusal. What is not meant for
// players goes to the log.
func (a *Arcade) explain(err error) error {
	if err == nil {
		return nil
	}
	for known, code := range storeCodes {
		if errors.Is(err, known) {
			return refuse(code, "%v", err)
		}
	}
	a.Log.Error("database request failed", "error", err)
	return refuse("unavailable", "The database could not answer. Try again in a moment.")
}

// Code returns the code of an error from this package or from a member.
func Code(err error) string {
	if refusal, ok := errors.AsType[*room.Error](err); ok {
		return refusal.Code
	}
	return ""
}
