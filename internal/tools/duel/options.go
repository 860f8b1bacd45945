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
	"github.com/hovershell/hovershell/internal/tools/duel/results"
	"github.com/hovershell/hovershell/sim"
)

const (
	maxBots   = 64
	maxRounds = 1_000_000
	maxJobs   = 256

	// By default each pair plays pairRounds, or fewer if the league would have over leagueRounds.
	// That gives twenty bots two rounds a pair.
	pairRounds, leagueRounds = 100, 400
	// By default an entrant's late ticks may add up to leastThinking, or to this part of a long round's length.
	leastThinking, thinkingPart = 30 * time.Second, 6
)

// Options are the arguments of the command. None comes from the environment, where
// a server's settings of the same names may be.
type Options struct {
	Game     string        `arg:"" help:"The game."`
	Bots     []string      `arg:"" optional:"" name:"bot" help:"Two or more, each easy, normal, insane or a shell command in quotes. A command finds the server in HOVERSHELL_URL."`
	Entrants string        `env:"-" placeholder:"FILE" help:"A CSV file of bots, with the columns name and command."`
	Rounds   int           `env:"-" placeholder:"N" help:"Rounds for each pair of bots. By default 100, or in a league of four or more as few as 2, for about 400 in all."`
	Seed     uint64        `env:"-" default:"1" placeholder:"S" help:"The same seed gives the same rounds (${default})."`
	Replays  string        `env:"-" placeholder:"DIR" help:"Save the replay of each round in this folder. A league of --entrants that was stopped goes on from there."`
	Jobs     int           `env:"-" placeholder:"N" help:"Rounds at once. By default, one a core."`
	Patience time.Duration `env:"-" default:"10s" help:"How long a command may take to join, or stay silent, before it forfeits."`
	Thinking time.Duration `env:"-" placeholder:"TIME" help:"How long a command's late ticks may keep one round waiting, in all, before it forfeits. With --entrants, 30s by default, or a sixth of a longer round. Otherwise there is no limit."`
	Verbose  bool          `env:"-" short:"v" help:"Show what the commands print, and how each round ends."`
	JSON     bool          `env:"-" xor:"output" help:"Print JSON instead of a table."`
	CSV      bool          `env:"-" xor:"output" help:"Print every round as CSV instead of a table."`
	// Settings are the options of each round, whose flags come from the table of options.
	Settings []options.Setting `kong:"-"`
}

// settle checks the options for so many bots, fills in their defaults, and returns the game and the room that they mean.
func (o *Options) settle(games []sim.Game, bots int) (*sim.Game, spec.Room, error) {
	game, err := options.Game(games, strings.ToLower(o.Game))
	if err != nil {
		return nil, spec.Room{}, err
	}
	rules, err := options.Change(spec.Options{Bots: spec.NoBots}.Complete(game), o.Settings, games)
	if err != nil {
		return nil, spec.Room{}, err
	}
	err = o.check(rules.ModeOf(game), rules.Seats, bots)
	o.Rounds = cmp.Or(o.Rounds, defaultRounds(bots))
	if o.Entrants != "" {
		o.Thinking = cmp.Or(o.Thinking, max(leastThinking, rules.RoundTime/thinkingPart))
	}
	rules.Seats, o.Jobs = 2, cmp.Or(o.Jobs, min(runtime.GOMAXPROCS(0), maxJobs))
	return game, spec.Room{Name: "duel", Options: rules}, err
}

func (o *Options) check(mode sim.Mode, seats, bots int) error {
	switch {
	case mode.Cooperative || seats < 2:
		return fmt.Errorf("the mode %s has no rivals, so it cannot be a duel", mode.Name)
	case o.Entrants != "" && (bots < 2 || bots > maxBots):
		return fmt.Errorf("a contest takes from 2 to %d bots, and this one has %d", maxBots, bots)
	case bots < 2 || bots > maxBots:
		return fmt.Errorf("name from 2 to %d bots, each easy, normal, insane or a command in quotes, or give --entrants FILE", maxBots)
	case slices.ContainsFunc(o.Bots, func(bot string) bool { return strings.TrimSpace(bot) == "" }):
		return errors.New("a bot's command is empty")
	case o.Rounds < 0 || o.Rounds > maxRounds/results.Pairs(bots):
		return fmt.Errorf("--rounds must be from 1 to %d", maxRounds/results.Pairs(bots))
	case o.Jobs < 0 || o.Jobs > maxJobs:
		return fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	case o.Patience <= 0:
		return errors.New("--patience must be more than zero")
	case o.Thinking < 0:
		return errors.New("--thinking must be more than zero")
	}
	return nil
}

// defaultRounds is even, so that each bot has each seat as often.
func defaultRounds(bots int) int {
	return min(max(leagueRounds/max(results.Pairs(bots), 1)/2*2, 2), pairRounds)
}
