package sim

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// MaxOptions is the most options that a game may declare.
const MaxOptions = 16

// An Option is something that whoever makes a room may choose, such as the length
// of a race. A game lists its own in [Game.Options], and a match reads them from
// its [Settings]. A round with one changed from its default is not rated.
type Option struct {
	// Name is the word in `--name 5` and `/set name 5`: lower-case letters, digits
	// and hyphens. "{name}" in a mode's Goal stands for the value.
	Name string
	// Label names it in a form, in up to 12 characters. Help is one short line.
	Label, Help string
	Kind        OptionKind
	// Min and Max bound a [Number], or a [Duration] in seconds.
	Min, Max int
	// Choices are the lower-case words of a [Choice]. For a Number or a Duration they
	// may list the values that forms offer, though any in range can be typed.
	Choices []string
	// Default is written as a player would type it, such as "10", "on" or "90s".
	Default string
	// Unit, such as "apple", is what a Number counts. In a Goal it follows the
	// value, with an s unless that is 1.
	Unit string
	// Mode is the only one that has the option, or empty.
	Mode string
}

// An OptionKind is the type of an option's values.
type OptionKind string

// The kinds of option.
const (
	Number   OptionKind = "number"   // a whole number, read with [Settings.Int]
	Choice   OptionKind = "choice"   // one of some words, read with [Settings.Choice]
	Switch   OptionKind = "switch"   // on or off, read with [Settings.Bool]
	Duration OptionKind = "duration" // such as 90s or 3m, read with [Settings.Duration]
)

// Parse reports whether the option allows what a player typed, and returns the
// value in its one standard spelling.
func (o Option) Parse(text string) (value string, ok bool) {
	text = strings.ToLower(text)
	switch o.Kind {
	case Number:
		n, err := strconv.Atoi(text)
		return strconv.Itoa(n), err == nil && n >= o.Min && n <= o.Max
	case Duration:
		length, err := time.ParseDuration(text)
		seconds := length.Seconds()
		return strconv.FormatFloat(seconds, 'f', -1, 64) + "s", err == nil && seconds >= float64(o.Min) && seconds <= float64(o.Max)
	case Switch:
		return text, text == "on" || text == "off"
	default:
		return text, slices.Contains(o.Choices, text)
	}
}

// in returns the option's value among some, or else its default.
func (o Option) in(values OptionValues) string {
	if value, ok := o.Parse(values.Get(o.Name)); ok {
		return value
	}
	value, _ := o.Parse(o.Default)
	return value
}

// Int returns the round's value of a [Number].
func (s Settings) Int(option Option) int {
	n, _ := strconv.Atoi(option.in(s.Options))
	return n
}

// Choice returns the round's value of a [Choice].
func (s Settings) Choice(option Option) string { return option.in(s.Options) }

// Bool reports whether a [Switch] is on in the round.
func (s Settings) Bool(option Option) bool { return option.in(s.Options) == "on" }

// Duration returns the round's value of a [Duration].
func (s Settings) Duration(option Option) time.Duration {
	length, _ := time.ParseDuration(option.in(s.Options))
	return length
}

// Goal returns a mode's goal, with each "{name}" replaced by that option's value.
func (g *Game) Goal(mode Mode, values OptionValues) string {
	goal := mode.Goal
	for _, option := range g.Options {
		if !strings.Contains(goal, "{") {
			break
		}
		value := option.in(values)
		if option.Unit != "" && value == "1" {
			value += " " + option.Unit
		} else if option.Unit != "" {
			value += " " + option.Unit + "s"
		}
		goal = strings.ReplaceAll(goal, "{"+option.Name+"}", value)
	}
	return goal
}

// OptionValues are the values of some options, in order of name, such as
// "apples=5 walls=off". An option that is not among them has its default.
type OptionValues string

// All yields each name and its value.
func (v OptionValues) All() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for pair := range strings.FieldsSeq(string(v)) {
			if name, value, _ := strings.Cut(pair, "="); !yield(name, value) {
				return
			}
		}
	}
}

// Get returns the value of a name, or nothing.
func (v OptionValues) Get(name string) string {
	for other, value := range v.All() {
		if other == name {
			return value
		}
	}
	return ""
}

// With returns the values with one added or replaced. Neither word may have a space.
func (v OptionValues) With(name, value string) OptionValues {
	all := maps.Collect(v.All())
	all[name] = value
	pairs := slices.Sorted(maps.Keys(all))
	for i, name := range pairs {
		pairs[i] += "=" + all[name]
	}
	return OptionValues(strings.Join(pairs, " "))
}
