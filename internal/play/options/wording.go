package options

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// mostOffered bounds the steps of a range that a form offers.
const mostOffered = 50

// Range says in words which values the option takes.
func (o *Option) Range() string {
	switch o.Kind {
	case sim.Number:
		return fmt.Sprintf("a number from %d to %d", o.Min, o.Max)
	case sim.Duration:
		return fmt.Sprintf("a length of time from %s to %s", shortLength(o.Min), shortLength(o.Max))
	default:
		return strings.Join(o.Choices, ", ")
	}
}

// shortLength writes a number of seconds as it would be typed.
func shortLength(seconds int) string {
	switch {
	case seconds > 0 && seconds%3600 == 0:
		return fmt.Sprint(seconds/3600, "h")
	case seconds > 0 && seconds%60 == 0:
		return fmt.Sprint(seconds/60, "m")
	}
	return fmt.Sprint(seconds, "s")
}

// Placeholder stands for the option's value in a command's usage.
func (o *Option) Placeholder() string {
	byKind := map[sim.OptionKind]string{sim.Number: "N", sim.Duration: "3m"}
	return cmp.Or(o.placeholder, byKind[o.Kind], strings.Join(o.Choices, "|"))
}

// Usage describes a row of [Flags] in a command's help.
func (o *Option) Usage() string { return strings.TrimSpace(o.usage) }

// Offered returns the values that a form lists, in order. They include the default and the current one.
func (o *Option) Offered(current string) []string {
	values := slices.Clone(o.Choices)
	if o.Kind == sim.Choice || o.Kind == sim.Switch {
		if !slices.Contains(values, o.Default) {
			values = slices.Insert(values, 0, o.Default)
		}
		return values
	}
	if len(values) == 0 {
		values = o.steps()
	}
	for i, text := range values {
		values[i], _ = o.Parse(text)
	}
	values = append(values, o.Default, current)
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(amount(a), amount(b)) })
	return slices.Compact(values)
}

// steps divides the range into round numbers, and adds both of its ends.
func (o *Option) steps() (values []string) {
	if o.Min > o.Max {
		return nil
	}
	unit := map[sim.OptionKind]string{sim.Duration: "s"}[o.Kind]
	step := 1
	for i := 0; (o.Max-o.Min)/step > mostOffered; i++ {
		step *= [...]int{5, 2}[i%2]
	}
	for n := o.Min - o.Min%step; n < o.Max; n += step {
		values = append(values, strconv.Itoa(max(n, o.Min))+unit)
	}
	return append(values, strconv.Itoa(o.Min)+unit, strconv.Itoa(o.Max)+unit)
}

// amount is zero for a word such as "auto".
func amount(value string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimSuffix(value, "s"), 64)
	return n
}

// Shown returns the option's value as a form shows it.
func (o *Option) Shown(in spec.Options) string {
	switch value := o.Value(in); {
	case o.excluded(in):
		return "none"
	case value == o.Default && o.DefaultLabel != "":
		return o.DefaultLabel
	case o.Kind == sim.Duration:
		whole := int(amount(value))
		return fmt.Sprintf("%d:%02d", whole/60, whole%60)
	default:
		return value
	}
}

// Note returns the line that stands beside the option in a form.
func (o *Option) Note(in spec.Options, game *sim.Game) string {
	switch o.Name {
	case gameName:
		return game.Summary
	case modeName:
		return game.Goal(in.ModeOf(game), in.Extra)
	}
	return o.Help
}
