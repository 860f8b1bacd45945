package command

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// placeholders names the value of each option that takes one.
var placeholders = map[string]string{
	"mode": "M", "map": "M", "bots": "LEVEL|off", "seats": "N", "time": "3m", "for": "TIME", "reason": "TEXT",
	"bot-count": "N", "side": "blue|red", "game": "G", "day": "DATE", "format": "knockout|league", "best-of": "N", "at": "M:SS",
}

// A Call is a command line that has the right shape.
type Call struct {
	command *command
	args    []string
	options map[string]string
}

// Parse reads a command line. The error names the choices; admin commands are
// among them only for an admin.
func Parse(line string, games []sim.Game, admin bool) (Call, error) {
	words := split(line)
	if len(words) == 0 {
		words = []string{"menu"}
	}
	if words[0] == "--help" || words[0] == "-h" || len(words) == 2 && words[1] == "--help" {
		words = []string{"help"}
	}
	commands := all(games)
	named := func(name string) int {
		return slices.IndexFunc(commands, func(c command) bool { return c.name == strings.ToLower(name) })
	}
	group := ""
	if named(words[0]) < 0 && named(words[0]+" list") >= 0 { // a group of commands, of which list is the default
		if len(words) == 1 || isOption(words[1]) {
			words = slices.Insert(words, 1, "list")
		}
		group = strings.ToLower(words[0]) + " "
		words = append([]string{group + words[1]}, words[2:]...)
	}
	index := named(words[0])
	switch {
	case words[0] == "scp" || words[0] == "rsync":
		return Call{}, refusal.New("bad_command", "This is a game server, and it has no files to copy.")
	case index < 0:
		var names []string
		for _, c := range visible(commands, admin) {
			if rest, ok := strings.CutPrefix(c.name, group); ok {
				names = append(names, strings.Fields(rest)[0])
			}
		}
		return Call{}, misuse("There is no game or command %.32q. Choose from: %s.", words[0], strings.Join(slices.Compact(names), ", "))
	case commands[index].admin && !admin:
		return Call{}, refusal.New("not_admin", "Only an admin key may use %s.", commands[index].name)
	}
	call := Call{command: &commands[index], options: map[string]string{}}
	if err := call.read(words[1:]); err != nil {
		return Call{}, misuse("%v\nUsage: %s", err, call.command.usage())
	}
	return call, nil
}

func (call *Call) read(words []string) error {
	c := call.command
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		switch {
		case !isOption(word) || c.takesText() && len(c.args) == 1 && len(call.args) > 0:
			call.args = append(call.args, word)
		case word == "--":
			call.args, words = append(call.args, words...), nil
		default:
			used, err := call.readOption(word, words)
			if err != nil {
				return err
			}
			words = words[used:]
		}
	}
	switch given := len(call.args); {
	case given < len(c.args) && !strings.HasPrefix(c.args[given], "["):
		return misuse("%s is missing.", strings.TrimSuffix(c.args[given], "..."))
	case given > len(c.args) && !c.takesText():
		return misuse("%.32q is one word too many.", call.args[len(c.args)])
	}
	return nil
}

// readOption returns how many of the following words were the option's value.
func (call *Call) readOption(word string, following []string) (used int, err error) {
	name, value, joined := strings.Cut(word[len("--"):], "=")
	if slices.Contains(call.command.switches, name) {
		if joined {
			return 0, misuse("--%s takes no value.", name)
		}
		call.options[name] = "on"
		return 0, nil
	}
	if !slices.Contains(call.command.options, name) {
		return 0, misuse("%s has no option %.32q.", call.command.name, "--"+name)
	}
	// ssh drops the quotes around a sentence, so text runs to the next option.
	isText := placeholders[name] == "TEXT"
	for used < len(following) && !isOption(following[used]) && (isText || !joined && used == 0) {
		value += " " + following[used]
		used++
	}
	call.options[name] = strings.TrimSpace(value)
	if call.options[name] == "" {
		return 0, misuse("--%s needs a value.", name)
	}
	return used, nil
}

func isOption(word string) bool { return strings.HasPrefix(word, "--") }

func (call Call) arg(index int) string {
	if index >= len(call.args) {
		return ""
	}
	return call.args[index]
}

func (call Call) has(option string) bool { return call.options[option] != "" }
