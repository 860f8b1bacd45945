package room

import (
	"strings"
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// A Catalog is the games of a server, and what they allow a room to be. Any goroutine may use it.
type Catalog struct{ games atomic.Pointer[[]sim.Game] }

// NewCatalog makes the first game the default.
func NewCatalog(games []sim.Game) *Catalog {
	c := new(Catalog)
	c.SetGames(games)
	return c
}

// Games returns what can be played. The caller must not change it.
func (c *Catalog) Games() []sim.Game { return *c.games.Load() }

// SetGames replaces the games with the same ones and other maps. Each room takes
// them up between rounds.
func (c *Catalog) SetGames(games []sim.Game) { c.games.Store(&games) }

// Game returns the game of a name, or nil.
func (c *Catalog) Game(name string) *sim.Game {
	games := c.Games()
	for i := range games {
		if games[i].Name == name {
			return &games[i]
		}
	}
	return nil
}

// PublicGame returns the game whose quick matches have names like this one, or nil.
func (c *Catalog) PublicGame(name string) *sim.Game { return c.Game(PublicPrefix(name)) }

// Check says what is wrong with a request, without acting on it.
func (c *Catalog) Check(request Request) error {
	_, err := c.GameFor(request)
	return err
}

// GameFor returns the game of a sound request.
func (c *Catalog) GameFor(request Request) (*sim.Game, error) {
	if name := strings.ToLower(request.Room); name != "" && !IsName(name) {
		return nil, refusal.New("bad_room", "A room's name has up to 32 letters, digits and hyphens, and does not start with a hyphen.")
	}
	if request.Side < sim.NoTeam || request.Side > sim.Red {
		return nil, refusal.New("bad_option", "A side is blue or red.")
	}
	game, err := options.Game(c.Games(), request.Options.Game)
	if err != nil {
		return nil, err
	}
	return game, options.Check(request.Options.Complete(game), game)
}

// Fit gives up whatever in a room's options the games no longer offer.
func (c *Catalog) Fit(r spec.Room) spec.Room {
	r.Options = options.Fit(r.Options, c.Games())
	game := c.Game(r.Game)
	if IsChallengeName(r.Name) {
		r.Rated = r.Options == spec.Options{Mode: r.Mode}.ForChallenge(game)
	} else if r.Tournament == "" {
		r.Rated = r.Listed && r.Standard(game)
	}
	return r
}

// ChallengeRoom returns the room that a request for a challenge's name opens.
func (c *Catalog) ChallengeRoom(request Request, game *sim.Game) spec.Room {
	return c.Fit(spec.Room{Name: request.Room, Options: request.Options.ForChallenge(game)})
}

// Resolve gives its game to an Info that was decoded.
func (c *Catalog) Resolve(info Info) Info {
	info.Game = c.Game(info.Options.Game)
	if info.Game == nil { // which is rare, since nodes with other games are refused at their start
		info.Game = &sim.Game{Name: info.Options.Game, TickRate: 1}
	}
	return info
}

// DescribeClosed returns the Info of a permanent room that nobody is in.
func (c *Catalog) DescribeClosed(k *spec.Kept) Info {
	s := c.Fit(k.Room)
	game := c.Game(s.Game)
	return Info{Name: s.Name, Game: game, Listed: true, Rated: s.Rated, Permanent: true, Mode: s.ModeOf(game), Map: s.Map, Options: s.Options, Phase: Waiting}
}
