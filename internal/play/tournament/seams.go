package tournament

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/protocol"
)

// A Backend is the [Director], as a [Client] reaches it. The methods are described there.
type Backend interface {
	Create(ctx context.Context, by Actor, plan bracket.Plan) error
	Change(ctx context.Context, by Actor, plan bracket.Plan) error
	Order(ctx context.Context, by Actor, order *protocol.OrderTournament) (done string, err error)
	List(ctx context.Context, by Actor) ([]*protocol.Tournament, error)
	Events(ctx context.Context) ([]Event, error)
	AddEntrant(ctx context.Context, by Actor, name string) (Live, error)
	Lookup(ctx context.Context, name string) (Live, error)

	Open(ctx context.Context) error
	Halt()
	Close()
}

// Clients are every [Client] of a server, as the [Director] reaches them. It calls them under its
// lock, so they must not wait for another process.
type Clients interface {
	// Followed returns the name of each tournament that a connection follows.
	Followed() map[string]bool
	// Update gives them those tournaments, after each step.
	Update(followed []Live)
	// Seat brings an account to its match. If that ends later, the account's next call returns its error.
	Seat(ctx context.Context, t Live, call MatchCall) error
	// InReach is asked once a step. While it is false, the time counts against no player.
	InReach() bool
}

// Lag is how far the director's list of rooms may be behind the rooms. The zero value is not at all.
type Lag struct {
	// Start is how long after the director's start a room may still be unlisted.
	Start time.Duration
	// Missing is how long an open room may be unlisted, before it is opened anew.
	Missing time.Duration
	// Sweep is how often to look for a room whose order to close was lost.
	Sweep time.Duration
	// Results says that a room may be listed with a result that has yet to come.
	Results bool
}

// Standalone returns the two halves for a server that is one process.
func Standalone(c Config) (*Client, *Director) {
	client := NewClient(c, 0)
	director := NewDirector(c, ownClient{client}, Lag{})
	client.Backend = director
	return client, director
}

// ownClient is the [Clients] of one process.
type ownClient struct{ *Client }

func (c ownClient) Seat(_ context.Context, t Live, call MatchCall) error {
	return c.Client.Seat(t, call)
}

func (ownClient) InReach() bool { return true }
