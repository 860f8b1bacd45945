package options

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// maxSettings bounds those of one request.
const maxSettings = 64

func badOption(format string, args ...any) error { return refusal.New("bad_option", format, args...) }

// Game returns the game of a name. No name means the first.
func Game(games []sim.Game, name string) (*sim.Game, error) {
	index := slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == name || name == "" })
	if index < 0 {
		return nil, refusal.New("bad_game", "There is no game %.32q. Choose from: %s.", name, strings.Join(gameNames(games), ", "))
	}
	return &games[index], nil
}

func gameNames(games []sim.Game) []string {
	return names(games, func(g sim.Game) string { return g.Name })
}

// Form returns the rows of a form that shows complete options, and their game.
func Form(o spec.Options, games []sim.Game) ([]Option, *sim.Game) {
	game, err := Game(games, o.Game)
	if err != nil {
		game = &games[0]
	}
	table := For(game, o.Mode)
	find(table, gameName).Choices = gameNames(games)
	return table, game
}

// Check says what is wrong with complete options of a game.
func Check(o spec.Options, game *sim.Game) error {
	table := For(game, o.Mode)
	for _, option := range table {
		if value := option.stored(o); value != "" && option.Name != gameName {
			if _, err := option.read(value); err != nil {
				return err
			}
		}
	}
	for name := range o.Extra.All() {
		if option := find(table, name); option == nil || option.field != nil {
			return noSuchOption(name, table, game)
		}
	}
	return nil
}

func noSuchOption(name string, table []Option, game *sim.Game) error {
	for _, own := range game.Options {
		if own.Name == name {
			return badOption("The option %s is only for the mode %s.", name, own.Mode)
		}
	}
	return badOption("%s has no option %.32q. Choose from: %s.", game.Name, name, listed(table))
}

func listed(table []Option) string {
	return strings.Join(names(table, func(o Option) string { return o.Name }), ", ")
}

// Fit gives up whatever in stored options the games no longer offer.
func Fit(o spec.Options, games []sim.Game) spec.Options {
	game, err := Game(games, o.Game)
	if err != nil {
		return spec.Defaults(&games[0])
	}
	fitted := spec.Options{}
	for _, option := range For(game, o.Mode) {
		if value, err := option.read(option.stored(o)); err == nil && option.stored(o) != "" {
			option.store(&fitted, value)
		}
	}
	return fitted.Complete(game)
}

// Ask adds settings to the options of a request. What they do not name stays open.
func Ask(o spec.Options, settings []Setting, games []sim.Game) (spec.Options, error) {
	return apply(o, settings, games, func(_, after spec.Options) spec.Options { return after })
}

// Change applies settings to complete options. What was at its default in one mode
// or game takes the default of the next.
func Change(o spec.Options, settings []Setting, games []sim.Game) (spec.Options, error) {
	return apply(o, settings, games, func(before, after spec.Options) spec.Options {
		_, game := Form(after, games)
		if after.Game == before.Game && after.Mode == before.Mode {
			return after.Complete(game)
		}
		was, _ := Form(before, games)
		next := spec.Options{Game: after.Game}
		if after.Game == before.Game {
			next.Mode = after.Mode
		}
		for _, option := range For(game, next.Mode) {
			old := find(was, option.Name)
			if old == nil || rank(option.Name) < 0 || after.Game != before.Game && !option.Portable {
				continue
			}
			if value, err := option.read(old.Value(before)); err == nil && value != old.Default {
				option.store(&next, value)
			}
		}
		return next.Complete(game)
	})
}

// Set is [Change] for the words of /set, which are pairs of an option and its value.
func Set(o spec.Options, words []string, games []sim.Game) (spec.Options, error) {
	if len(words) == 0 || len(words)%2 != 0 {
		table, _ := Form(o, games)
		return o, refusal.New("bad_command", "Say /set OPTION VALUE. The options are %s.", listed(table))
	}
	var settings []Setting
	for pair := range slices.Chunk(words, 2) {
		settings = append(settings, Setting{pair[0], pair[1]})
	}
	return Change(o, settings, games)
}

// rank puts the game and then the mode before the other options.
func rank(name string) int { return map[string]int{gameName: -2, modeName: -1}[strings.ToLower(name)] }

// apply makes each setting in turn, and passes its result through settle.
func apply(o spec.Options, settings []Setting, games []sim.Game, settle func(before, after spec.Options) spec.Options) (spec.Options, error) {
	if len(settings) > maxSettings {
		return o, badOption("A request sets at most %d options, not %d.", maxSettings, len(settings))
	}
	for _, s := range slices.SortedStableFunc(slices.Values(settings), func(a, b Setting) int { return cmp.Compare(rank(a.Name), rank(b.Name)) }) {
		after, err := with(o, Setting{strings.ToLower(s.Name), strings.ToLower(s.Value)}, games)
		if err != nil {
			return o, err
		}
		o = settle(o, after)
	}
	return o, nil
}

func with(o spec.Options, s Setting, games []sim.Game) (spec.Options, error) {
	if s.Name == gameName {
		o.Game = s.Value
	}
	game, err := Game(games, o.Game)
	if err != nil {
		return o, err
	}
	table := For(game, o.Mode)
	option := find(table, s.Name)
	if option == nil {
		return o, noSuchOption(s.Name, table, game)
	}
	if _, err := strconv.Atoi(s.Value); err == nil && option.Kind == sim.Duration && s.Name == option.Alias {
		s.Value += "s"
	}
	if option.shorthand != nil {
		s = option.shorthand(s)
		option = find(table, s.Name)
	}
	value, err := option.read(s.Value)
	if err != nil {
		return o, err
	}
	if option.excluded(o) && value != option.Default {
		other := find(table, option.Excludes.Name)
		other.store(&o, other.Default)
	}
	option.store(&o, value)
	for _, other := range table {
		if other.Excludes == (Setting{option.Name, value}) {
			other.store(&o, other.Default)
		}
	}
	return o, nil
}

// Changed returns the settings that make a game's defaults into these complete options.
func Changed(o spec.Options, game *sim.Game) (settings []Setting) {
	if o == spec.Defaults(game) {
		return nil
	}
	for _, option := range For(game, o.Mode) {
		if value := option.Value(o); value != option.Default {
			settings = append(settings, Setting{option.Name, value})
		}
	}
	return settings
}

// Words returns what makes any options into these complete ones, through [Set].
func Words(o spec.Options, games []sim.Game) (words []string) {
	table, _ := Form(o, games)
	for _, option := range table {
		words = append(words, option.Name, option.Value(o))
	}
	return words
}
