package duel

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

const (
	maxBots   = 32
	maxRounds = 1_000_000
	maxJobs   = 256
)

// Options are the arguments of the command. None comes from the environment, where
// a server's settings of the same names may be.
type Options struct {
	Game     string        `arg:"" help:"The game."`
	Bots     []string      `arg:"" name:"bot" help:"Two or more, each easy, normal, insane or a shell command in quotes. A command finds the server in HOVERSHELL_URL."`
	Rounds   int           `env:"-" default:"100" placeholder:"N" help:"Rounds for each pair of bots (${default})."`
	Seed     uint64        `env:"-" default:"1" placeholder:"S" help:"The same seed gives the same rounds (${default})."`
	Replays  string        `env:"-" placeholder:"DIR" help:"Save the replay of each round in this folder."`
	Jobs     int           `env:"-" placeholder:"N" help:"Rounds at once. By default, one a core."`
	Patience time.Duration `env:"-" default:"10s" help:"How long a command may take to join, or stay silent, before it forfeits."`
	Verbose  bool          `env:"-" short:"v" help:"Show what the commands print, and how each round ends."`
	JSON     bool          `env:"-" help:"Print JSON instead of a table."`
	// Settings are the options of each round, whose flags come from the table of options.
	Settings []options.Setting `kong:"-"`
}

// settle checks the options, and returns the game and the room that they mean.
func (o *Options) settle(games []sim.Game) (*sim.Game, spec.Room, error) {
	game, err := options.Game(games, strings.ToLower(o.Game))
	if err != nil {
		return nil, spec.Room{}, err
	}
	rules, err := options.Change(spec.Options{Bots: spec.NoBots}.Complete(game), o.Settings, games)
	if err != nil {
		return nil, spec.Room{}, err
	}
	err = o.check(rules.ModeOf(game), rules.Seats)
	rules.Seats, o.Jobs = 2, cmp.Or(o.Jobs, min(runtime.GOMAXPROCS(0), maxJobs))
	return game, spec.Room{Name: "duel", Options: rules}, err
}

func (o *Options) check(mode sim.Mode, seats int) error {
	switch {
	case mode.Cooperative || seats < 2:
		return fmt.Errorf("the mode %s has no rivals, so it cannot be a duel", mode.Name)
	case len(o.Bots) < 2 || len(o.Bots) > maxBots:
		return fmt.Errorf("name from 2 to %d bots, each easy, normal, insane or a command in quotes", maxBots)
	case slices.ContainsFunc(o.Bots, func(bot string) bool { return strings.TrimSpace(bot) == "" }):
		return errors.New("a bot's command is empty")
	case o.Rounds < 1 || o.Rounds > maxRounds/pairs(len(o.Bots)):
		return fmt.Errorf("--rounds must be from 1 to %d", maxRounds/pairs(len(o.Bots)))
	case o.Jobs < 0 || o.Jobs > maxJobs:
		return fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	case o.Patience <= 0:
		return errors.New("--patience must be more than zero")
	}
	return nil
}

func (o *Options) total() int { return o.Rounds * pairs(len(o.Bots)) }

func pairs(bots int) int { return bots * (bots - 1) / 2 }
