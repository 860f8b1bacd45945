package options

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Value returns what the option is set to.
func (o *Option) Value(in spec.Options) string {
	if o.excluded(in) {
		return o.Default
	}
	return cmp.Or(o.stored(in), o.Default)
}

func (o *Option) excluded(in spec.Options) bool {
	other := find(builtIn, o.Excludes.Name)
	return other != nil && other.stored(in) == o.Excludes.Value
}

// stored returns nothing for an option that is left open.
func (o *Option) stored(in spec.Options) string {
	if o.field == nil {
		return in.Extra.Get(o.Name)
	}
	switch field := o.field(&in).(type) {
	case *string:
		return *field
	case *int:
		if *field != 0 {
			return strconv.Itoa(*field)
		}
	case *time.Duration:
		if *field != 0 {
			return seconds(*field)
		}
	}
	return ""
}

// store takes a value that the option allows. A default such as "auto" is stored as zero.
func (o *Option) store(in *spec.Options, value string) {
	if o.field == nil {
		if value == o.Default {
			value = ""
		}
		in.Extra = in.Extra.With(o.Name, value)
		return
	}
	switch field := o.field(in).(type) {
	case *string:
		if !slices.Contains(o.Choices, value) {
			value = ""
		}
		*field = value
	case *int:
		*field, _ = strconv.Atoi(value)
	case *time.Duration:
		*field, _ = time.ParseDuration(value)
	}
}

// read returns a value in its standard spelling, or says why it is not allowed.
func (o *Option) read(text string) (string, error) {
	value, ok := o.Parse(text)
	switch {
	case ok:
		return value, nil
	case strings.EqualFold(text, o.Default):
		return o.Default, nil
	case o.unsuited != nil && o.unsuited(value) != "":
		return "", badOption("%s", o.unsuited(value))
	case o.Kind == sim.Choice && len(o.Choices) == 0 || o.Min > o.Max:
		return "", badOption("This game has no %ss to choose from.", cmp.Or(o.noun, o.Name))
	case o.Kind == sim.Duration:
		return "", badOption("The option %s takes %s, not %.32q. Write it with a unit, such as 90s, 3m or 1h.", o.Name, o.Range(), text)
	case o.Kind == sim.Number:
		return "", badOption("The option %s takes %s, not %.32q.", o.Name, o.Range(), text)
	}
	return "", badOption("There is no %s %.32q. Choose from: %s.", cmp.Or(o.noun, o.Name), text, strings.Join(o.Choices, ", "))
}
