package options

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// An Option is a row of the table, as it is in one mode of one game. Its Default is
// always allowed, even where that is a word such as "auto" beside a range of numbers.
type Option struct {
	sim.Option
	// DefaultLabel is what forms show for the default, if not the value itself.
	DefaultLabel string
	// Alias is a second name. A length of time given under it may be bare seconds.
	Alias string
	// RoomOnly options are not offered for a tournament or a duel, which seat their own players.
	RoomOnly bool
	// Portable options keep their value when the game changes.
	Portable bool
	// Excludes is another option's value that cannot hold while this one is off its
	// default. Whichever was set last puts the other back to its default.
	Excludes Setting

	// These word it in errors and on a command line, where its name, kind and Help will not do.
	noun, placeholder, usage string
	// adapt fills in what depends on the game and mode.
	adapt func(o *Option, game *sim.Game, mode sim.Mode)
	// field is nil for an option that is kept in [spec.Options.Extra], as a new one should be.
	field func(*spec.Options) any
	// unsuited says why a choice that other modes have is not among this one's, if it is such a one.
	unsuited func(choice string) string
	// shorthand turns what was typed into the setting that it stands for.
	shorthand func(Setting) Setting
}

// A Setting is an option's name and a value, as text.
type Setting struct{ Name, Value string }

// These two choose which other options there are, so they are set first.
const (
	gameName = "game"
	modeName = "mode"
)

var botsOff = Setting{"bots", string(spec.NoBots)}

// builtIn has the options of every game, in the order of forms.
var builtIn = []Option{
	{
		Option:      sim.Option{Name: gameName, Label: "Game", Kind: sim.Choice},
		placeholder: "G",
		field:       func(o *spec.Options) any { return &o.Game },
		adapt: func(o *Option, game *sim.Game, _ sim.Mode) {
			o.Choices, o.Default = []string{game.Name}, game.Name
		},
	},
	{
		Option:      sim.Option{Name: modeName, Label: "Mode", Kind: sim.Choice},
		placeholder: "M", usage: "By default, the game's first.",
		field: func(o *spec.Options) any { return &o.Mode },
		adapt: func(o *Option, game *sim.Game, _ sim.Mode) {
			o.Choices, o.Default = names(game.Modes, func(m sim.Mode) string { return m.Name }), game.Modes[0].Name
		},
	},
	{
		Option:       sim.Option{Name: "map", Label: "Map", Kind: sim.Choice, Default: "any"},
		DefaultLabel: "all in turn", placeholder: "M", usage: "By default, each in turn.",
		field: func(o *spec.Options) any { return &o.Map },
		adapt: func(o *Option, game *sim.Game, mode sim.Mode) {
			o.Choices = names(game.MapsFor(mode), func(m sim.Map) string { return m.Name })
			if len(o.Choices) == 0 {
				o.DefaultLabel = "none"
			} else if mode.HasBoard() {
				o.DefaultLabel = "the day's"
			}
			if len(o.Choices) < len(game.Maps) {
				o.unsuited = func(name string) string { return unsuitedMap(game, mode, name, o.Choices) }
			}
		},
	},
	{
		Option:   sim.Option{Name: "seats", Label: "Seats", Kind: sim.Number, Min: 1},
		RoomOnly: true,
		field:    func(o *spec.Options) any { return &o.Seats },
		adapt: func(o *Option, game *sim.Game, mode sim.Mode) {
			o.Max = min(cmp.Or(mode.Seats, game.Seats), game.Seats)
			o.Default = strconv.Itoa(o.Max)
		},
	},
	{
		Option: sim.Option{
			Name: "bots", Label: "Bots", Kind: sim.Choice, Default: string(sim.Normal),
			Choices: []string{string(sim.Easy), string(sim.Normal), string(sim.Insane), botsOff.Value},
		},
		RoomOnly: true, Portable: true, noun: "bot level", placeholder: "LEVEL|off",
		field:     func(o *spec.Options) any { return (*string)(&o.Bots) },
		shorthand: levelOrCount,
		adapt: func(o *Option, _ *sim.Game, mode sim.Mode) {
			if mode.Cooperative {
				o.Help = "This mode has none."
			}
		},
	},
	{
		Option:       sim.Option{Name: "bot-count", Label: "How many", Kind: sim.Number, Min: 1, Default: "auto"},
		DefaultLabel: "fill up", Alias: "bot_count", RoomOnly: true, Excludes: botsOff, noun: "bot",
		field:     func(o *spec.Options) any { return &o.BotCount },
		shorthand: levelOrCount,
		adapt:     func(o *Option, game *sim.Game, _ sim.Mode) { o.Max = game.Seats - 1 },
	},
	{
		Option: sim.Option{
			Name: "time", Label: "Round", Kind: sim.Duration, Min: 1, Max: 3600, Default: "none",
			Choices: []string{"30s", "60s", "120s", "180s", "300s", "600s"},
		},
		Alias: "seconds", usage: "The length of a round, if not the game's.",
		field: func(o *spec.Options) any { return &o.RoundTime },
		adapt: func(o *Option, game *sim.Game, mode sim.Mode) {
			if length := cmp.Or(mode.RoundTime, game.RoundTime); length != 0 {
				o.Default = seconds(length)
			} else {
				o.DefaultLabel = spec.Length(0)
			}
		},
	},
}

func unsuitedMap(game *sim.Game, mode sim.Mode, name string, choices []string) string {
	switch i := slices.IndexFunc(game.Maps, func(m sim.Map) bool { return m.Name == name }); {
	case mode.Tutorial:
		return fmt.Sprintf("The mode %s has an arena of its own, and takes no map.", mode.Name)
	case i < 0:
		return ""
	default:
		return fmt.Sprintf("The map %s cannot be played in the mode %s: %s. Choose from: %s.", name, mode.Name, game.Unsuited(mode, game.Maps[i]), strings.Join(choices, ", "))
	}
}

// levelOrCount lets the one word "bots" take a level or a number.
func levelOrCount(s Setting) Setting {
	switch count, err := strconv.Atoi(s.Value); {
	case err == nil && count == 0:
		return botsOff
	case err == nil || s.Value == "auto":
		return Setting{"bot-count", s.Value}
	}
	return s
}

// For returns the options of one mode of a game. An unknown mode counts as the first.
func For(game *sim.Game, modeName string) []Option {
	mode := game.Modes[max(0, slices.IndexFunc(game.Modes, func(m sim.Mode) bool { return m.Name == modeName }))]
	table := append(make([]Option, 0, len(builtIn)+len(game.Options)), builtIn...)
	for i := range table {
		if adapt := table[i].adapt; adapt != nil {
			adapt(&table[i], game, mode)
		}
	}
	for _, own := range game.Options {
		if own.Mode == "" || own.Mode == mode.Name {
			table = append(table, declared(own))
		}
	}
	return table
}

// declared makes a row of a game's own option.
func declared(own sim.Option) Option {
	own.Default, _ = own.Parse(own.Default)
	if own.Kind == sim.Switch {
		own.Choices = []string{"off", "on"}
	}
	return Option{Option: own}
}

// Own returns the rows that a game declares, for any of its modes.
func Own(game *sim.Game) (rows []Option) {
	for _, own := range game.Options {
		row := declared(own)
		row.usage = fmt.Sprintf("For %s: %s, by default %s. %s", strings.TrimSpace(game.Name+" "+own.Mode), row.Range(), own.Default, own.Help)
		rows = append(rows, row)
	}
	return rows
}

// Flags returns a row for each option that any of the games has, in any mode. It is
// for a command line, which is read before its game is known. Choosing the game is
// left to the command.
func Flags(games ...sim.Game) []Option {
	flags := slices.Clone(builtIn[1:])
	for _, game := range games {
		for _, own := range Own(&game) {
			if !IsReserved(own.Name) && find(flags, own.Name) == nil {
				flags = append(flags, own)
			}
		}
	}
	return flags
}

// WithoutRoomOnly leaves the options of a tournament or a duel.
func WithoutRoomOnly(table []Option) []Option {
	return slices.DeleteFunc(table, func(o Option) bool { return o.RoomOnly })
}

func find(table []Option, name string) *Option {
	for i := range table {
		if o := &table[i]; o.Name == name || o.Alias == name && name != "" {
			return o
		}
	}
	return nil
}

func names[T any](things []T, nameOf func(T) string) []string {
	all := make([]string, len(things))
	for i, thing := range things {
		all[i] = nameOf(thing)
	}
	return all
}

func seconds(length time.Duration) string {
	return strconv.FormatFloat(length.Seconds(), 'f', -1, 64) + "s"
}
