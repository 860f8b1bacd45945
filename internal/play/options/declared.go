package options

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hovershell/hovershell/sim"
)

const (
	longestLabel = 12
	longestHelp  = 60
)

var (
	optionName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,23}$`)
	choiceWord = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,23}$`)
)

// reserved has the names that stand beside options, by what they are. A name added
// here later would stop a game that uses it from starting, so a few are held in advance.
var reserved = map[string][]string{
	"a flag of the SSH commands":        strings.Fields("at best-of every format ghost help if-new json listed side unlisted zone"),
	"a flag of duel":                    strings.Fields("csv entrants jobs maps patience replays rounds seed thinking verbose"),
	"a parameter of the page's address": strings.Fields("queue replay room tournament watch"),
}

// reservedAs says what else has a name, or nothing.
func reservedAs(name string) string {
	if find(builtIn, name) != nil {
		return "a built-in option"
	}
	for what, names := range reserved {
		if slices.Contains(names, name) {
			return what
		}
	}
	return ""
}

// IsReserved reports whether no game may give an option this name.
func IsReserved(name string) bool { return reservedAs(name) != "" }

// CheckDeclared says what is wrong with the options that a game declares.
func CheckDeclared(game *sim.Game) error {
	if len(game.Options) > sim.MaxOptions {
		return fmt.Errorf("it has %d Options: keep at most %d", len(game.Options), sim.MaxOptions)
	}
	var problems []error
	for i, own := range game.Options {
		problem := problemWith(own)
		if slices.ContainsFunc(game.Options[:i], func(other sim.Option) bool { return other.Name == own.Name }) {
			problem = "is declared twice: keep one"
		}
		if problem != "" {
			problems = append(problems, fmt.Errorf("the option %q %s", own.Name, problem))
		}
	}
	return errors.Join(problems...)
}

func problemWith(own sim.Option) string {
	ranged := own.Kind == sim.Number || own.Kind == sim.Duration
	switch {
	case IsReserved(own.Name):
		return fmt.Sprintf("has the name of %s: choose another", reservedAs(own.Name))
	case !optionName.MatchString(own.Name):
		return "needs a Name of up to 24 lower-case letters, digits and hyphens, starting with a letter"
	case own.Label == "" || !isLine(own.Label, longestLabel) || !isLine(own.Unit, longestLabel) || !isLine(own.Help, longestHelp):
		return fmt.Sprintf("needs a Label, and any Unit, of up to %d printable characters, and a Help of up to %d", longestLabel, longestHelp)
	case !ranged && own.Kind != sim.Choice && own.Kind != sim.Switch:
		return fmt.Sprintf("has the Kind %q: use sim.Number, Choice, Switch or Duration", own.Kind)
	case own.Min > own.Max || own.Min < math.MinInt32 || own.Max > math.MaxInt32 || own.Kind == sim.Duration && own.Min < 0:
		return fmt.Sprintf("has Min %d and Max %d: put them in order and within 32 bits, and start a Duration from 0 or more", own.Min, own.Max)
	case own.Kind == sim.Choice && len(own.Choices) == 0 || len(own.Choices) > mostOffered:
		return fmt.Sprintf("has %d Choices: list 1 to %d", len(own.Choices), mostOffered)
	}
	row := declared(own)
	for _, choice := range own.Choices {
		if own.Kind == sim.Choice && !choiceWord.MatchString(choice) {
			return fmt.Sprintf("has the choice %q: players type it, so use one lower-case word", choice)
		}
		if _, ok := own.Parse(choice); !ok {
			return fmt.Sprintf("has the choice %q, but takes %s", choice, row.Range())
		}
	}
	if _, ok := own.Parse(own.Default); !ok {
		return fmt.Sprintf("has the Default %q, but takes %s", own.Default, row.Range())
	}
	return ""
}

func isLine(text string, longest int) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= longest && !strings.ContainsFunc(text, unicode.IsControl)
}
