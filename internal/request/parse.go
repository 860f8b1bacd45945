package request

import (
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/text/duration"
)

// placeholders names the value of each option that takes one.
var placeholders = map[string]string{
	"for": "TIME", "reason": "TEXT", "mode": "M", "seats": "N", "side": "blue|red", "game": "G", "day": "DATE", "days": "N",
	"format": "knockout|league", "best-of": "N", "at": "M:SS", "every": "1w", "zone": "ZONE", "map": "M", "ghost": "NAME", "room": "ROOM", "lines": "N",
}

func (r *Row) placeholder(option string) string {
	if option == "at" && slices.Contains(r.Options, "zone") {
		return "TIME" // of day, and not in a replay
	}
	return placeholders[option]
}

func (r *Row) isCalled(name string) bool {
	name = strings.ToLower(name)
	return r.Name == name || slices.Contains(r.Aliases, name)
}

func called(rows []*Row, name string) []*Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return !row.isCalled(name) })
}

// cutName takes a command's name off its words. In a group of commands, such as
// "tournament", a name has two words, and the second is "list" by default.
func cutName(rows []*Row, words []string) (name string, rest []string) {
	has := func(name string) bool { return len(called(rows, name)) > 0 }
	name, rest = words[0], words[1:]
	switch group := strings.ToLower(name) + " "; {
	case has(name) || !has(group+"list"):
		return name, rest
	case len(rest) == 0 || isOption(rest[0]):
		return group + "list", rest
	default:
		return group + rest[0], rest[1:]
	}
}

// choices returns the words that could take the place of the last in an unknown name.
func choices(rows []*Row, unknown string) (words []string) {
	group := unknown[:strings.Index(unknown, " ")+1]
	for _, row := range rows {
		if rest, ok := strings.CutPrefix(row.Name, group); ok {
			words = append(words, strings.Fields(rest)[0])
		}
	}
	if len(words) == 0 {
		return choices(rows, "")
	}
	return slices.Compact(words)
}

// read makes the call a row's, with the words that followed its name.
func (c *Call) read(row *Row, words []string, admin bool) error {
	c.row, c.options = row, map[string]string{}
	if row.Who == Admin && !row.InRoom && !admin {
		return errNotAdmin(row)
	}
	switch err := c.readWords(words); {
	case err == nil:
		return nil
	case c.visit != nil:
		return misuse("%v Usage: /%s", err, row.usage())
	default:
		return misuse("%v\nUsage: %s", err, row.usage())
	}
}

func (c *Call) readWords(words []string) error {
	row := c.row
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		switch {
		case !isOption(word) || row.takesText() && len(row.Args) == 1 && len(c.args) > 0:
			c.args = append(c.args, word)
		case word == "--":
			c.args, words = append(c.args, words...), nil
		default:
			used, err := c.readOption(word, words)
			if err != nil {
				return err
			}
			words = words[used:]
		}
	}
	switch given := len(c.args); {
	case given < len(row.Args) && !strings.HasPrefix(row.Args[given], "["):
		return misuse("%s is missing.", strings.TrimSuffix(row.Args[given], "..."))
	case given > len(row.Args) && !row.takesText():
		return misuse("%.32q is one word too many.", c.args[len(row.Args)])
	}
	return nil
}

// readOption returns how many of the following words were the option's value.
func (c *Call) readOption(word string, following []string) (used int, err error) {
	name, value, joined := strings.Cut(word[len("--"):], "=")
	if slices.Contains(c.row.Switches, name) {
		if joined {
			return 0, misuse("--%s takes no value.", name)
		}
		c.options[name] = "on"
		return 0, nil
	}
	isFlag := slices.ContainsFunc(c.row.flags, func(flag options.Option) bool { return flag.Name == name })
	if !isFlag && !slices.Contains(c.row.Options, name) {
		return 0, misuse("%s has no option %.32q.", c.row.Name, "--"+name)
	}
	// ssh drops the quotes around a sentence, so text runs to the next option.
	isText := !isFlag && placeholders[name] == "TEXT"
	for used < len(following) && !isOption(following[used]) && (isText || !joined && used == 0) {
		value += " " + following[used]
		used++
	}
	if name == "at" && !strings.Contains(value, ":") && used < len(following) && strings.Contains(following[used], ":") {
		value += " " + following[used] // the hour, after a day
		used++
	}
	c.options[name] = strings.TrimSpace(value)
	if c.options[name] == "" {
		return 0, misuse("--%s needs a value.", name)
	}
	return used, nil
}

func isOption(word string) bool { return strings.HasPrefix(word, "--") }

func (c *Call) arg(index int) string {
	if index >= len(c.args) {
		return ""
	}
	return c.args[index]
}

func (c *Call) has(option string) bool { return c.options[option] != "" }

// duration returns an option's length of time, or zero if it was not given.
func (c *Call) duration(option string) (time.Duration, error) {
	text := c.options[option]
	if text == "" {
		return 0, nil
	}
	length, err := duration.Parse(text)
	if err != nil || length <= 0 {
		return 0, misuse("--%s takes a length of time such as 90s, 3m, 12h or 7d, not %.32q.", option, text)
	}
	return length, nil
}
