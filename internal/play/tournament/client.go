package tournament

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/protocol"
)

// A Client serves the connections of one process. Any goroutine may use it, and
// every error is a refusal that is fit to show a player.
type Client struct {
	// Backend must be set before the client is used.
	Backend

	people  *accounts.Directory
	isAdmin func(key string) bool
	lag     time.Duration

	// mu is held over calls to the hub, and never over one to the backend.
	mu          sync.Mutex
	tournaments map[string]*followed // by name, so that a follower goes on to one that is made again
	followers   map[*accounts.Presence]*follower
	// called has each connection's last call. It is not brought back to that round if it leaves.
	called map[*accounts.Presence]MatchCall
	// excused has the call that each connection was told it may answer late.
	excused map[*accounts.Presence]MatchCall
	halted  bool

	next nextEvents

	writing   sync.Mutex
	documents Cache[documentKey, document]
}

// A followed tournament is the latest copy that the client has.
type followed struct {
	Live
	// shown is what its followers were last sent, and shownAt when that was compared.
	shown   *protocol.Tournament
	shownAt time.Time
}

// NewClient returns one with no backend. The lag is how long after a match's room has closed an update may say so.
func NewClient(c Config, lag time.Duration) *Client {
	return &Client{
		people: c.People, isAdmin: c.IsAdmin, lag: lag,
		tournaments: map[string]*followed{}, followers: map[*accounts.Presence]*follower{},
		called: map[*accounts.Presence]MatchCall{}, excused: map[*accounts.Presence]MatchCall{},
	}
}

// ActorOf returns who is behind a connection.
func (c *Client) ActorOf(p *accounts.Presence) Actor {
	person := p.Person()
	return Actor{
		Account: bracket.Account{ID: max(person.ID, 0), Name: person.Name, Bot: person.Bot},
		Admin:   c.isAdmin(p.Arrival().Key), Muted: p.Mute().InForce(),
	}
}

// Halt takes no more spectators to matches, and halts the backend.
func (c *Client) Halt() {
	c.Backend.Halt()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.halted = true
}

// Followed returns the name of each tournament that a connection follows.
// It forgets the others, and the connections that have ended.
func (c *Client) Followed() map[string]bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.followers, func(p *accounts.Presence, _ *follower) bool { return c.hasEnded(p) })
	maps.DeleteFunc(c.called, func(p *accounts.Presence, _ MatchCall) bool { return c.hasEnded(p) })
	maps.DeleteFunc(c.excused, func(p *accounts.Presence, _ MatchCall) bool { return c.hasEnded(p) })
	names := map[string]bool{}
	for _, f := range c.followers {
		names[f.tournament.Name] = true
	}
	maps.DeleteFunc(c.tournaments, func(name string, _ *followed) bool { return !names[name] })
	return names
}

func (c *Client) hasEnded(p *accounts.Presence) bool {
	return !slices.Contains(c.people.Connections(p.Record().ID), p)
}

// Update takes newer copies, if there are any, and does what is due for each follower.
// Call it every [StepTime] while there are followers.
func (c *Client) Update(copies []Live) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, copied := range copies {
		if c.tournaments[copied.Name] != nil {
			c.install(copied)
		}
	}
	if !c.halted {
		c.tellFollowers()
	}
}

// install takes a copy, unless a later one has overtaken it.
func (c *Client) install(copied Live) *followed {
	t := c.tournaments[copied.Name]
	if t == nil {
		t = &followed{Live: copied}
		c.tournaments[copied.Name] = t
	}
	if copied.Stamp <= t.Stamp {
		return t
	}
	former := t.Live
	t.Live = copied
	if t.Version != former.Version || t.ID != former.ID {
		t.shownAt = time.Time{}
	}
	for _, active := range t.Active {
		if was := former.still(active); was != nil && !was.Ended.Equal(active.Ended) {
			c.reportRound(t, active)
		}
	}
	return t
}

// reportRound tells those in a match's room how far it has come.
func (c *Client) reportRound(t *followed, active *ActiveMatch) {
	line := t.report(active.Match)
	for p, f := range c.followers {
		if info, _ := p.Room(); f.tournament == t && info.Name == active.Room {
			notify(p, line)
		}
	}
}

func notify(p *accounts.Presence, line string) {
	accounts.Notify([]*accounts.Presence{p}, "tournament", line)
}
