package simtest

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/sim"
)

var (
	gameName     = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	word         = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)
	quotedOption = regexp.MustCompile(`\{[a-z0-9-]+\}`)
	keyName      = regexp.MustCompile(`^([a-z0-9]|up|down|left|right|space)$`)
)

// longestLine is what fits an 80-column menu beside a name.
const longestLine = 60

type problems []string

func (p *problems) need(ok bool, format string, args ...any) {
	if !ok {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

func (p *problems) needLine(what, text string) {
	p.need(text != "" && isLine(text), "%s is %q: make it one line of 1 to %d printable characters", what, text, longestLine)
}

func isLine(text string) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= longestLine && !strings.ContainsFunc(text, unicode.IsControl)
}

func (p *problems) needUnique(seen map[string]bool, what, name string) {
	p.need(!seen[name], "the %s %q is used twice: keep one", what, name)
	seen[name] = true
}

func checkDescription(game sim.Game) (p problems) {
	p.need(gameName.MatchString(game.Name), "Name is %q: use lower-case letters and digits, starting with a letter", game.Name)
	p.needLine("Summary", game.Summary)
	p.need(game.TickRate >= 1 && game.TickRate <= 60, "TickRate is %d: set it from 1 to 60", game.TickRate)
	p.need(game.Seats >= 1 && game.Seats <= sim.MaxSeats, "Seats is %d: set it from 1 to %d", game.Seats, sim.MaxSeats)
	p.need(game.FillTo >= 0 && game.FillTo <= game.Seats, "FillTo is %d: set it from 0 to Seats", game.FillTo)
	p.need(game.RoundTime == 0 || game.RoundTime.Seconds() >= 1, "RoundTime is %v: set it to a second or more, or to zero for no clock", game.RoundTime)
	p.need(game.Countdown >= 0, "Countdown is %v: it cannot be negative", game.Countdown)
	p.need(game.New != nil, "New is nil: set it to a function that starts a round")
	p.checkModes(game.Modes)
	p.checkMaps(game)
	p.checkOptions(game)
	p.checkGoals(game)
	p.checkControls(game.Controls)
	if len(p) == 0 && len(game.Controls) == 0 {
		_, asks := game.New(everySetting(game)[0]).(sim.Asker)
		p.need(asks, "Controls is empty and the match is no sim.Asker, so nobody could play: sim.Turns() is a ready-made set")
	}
	return p
}

func (p *problems) checkModes(modes []sim.Mode) {
	p.need(len(modes) > 0, "Modes is empty: list at least one")
	names := map[string]bool{}
	for _, mode := range modes {
		p.need(word.MatchString(mode.Name), "a mode is named %q: players type it after --mode, so use one lower-case word", mode.Name)
		p.needUnique(names, "mode name", mode.Name)
		p.needLine("the Goal of mode "+mode.Name, mode.Goal)
		p.need(!mode.Tutorial || mode.Solo() && mode.Objective != "", "mode %s is a Tutorial: make it Cooperative, with 1 seat and an Objective", mode.Name)
	}
}

func (p *problems) checkMaps(game sim.Game) {
	names := map[string]bool{}
	for _, m := range game.Maps {
		p.need(word.MatchString(m.Name), "a map is named %q: players type it after --map, so use one lower-case word", m.Name)
		p.needUnique(names, "map name", m.Name)
		if game.CheckMap != nil {
			err := game.CheckMap(m.Text)
			p.need(err == nil, "CheckMap refuses the game's own map %q: %v", m.Name, err)
		}
	}
}

func (p *problems) checkOptions(game sim.Game) {
	err := options.CheckDeclared(&game)
	p.need(err == nil, "%v", err)
	for _, mode := range game.Modes {
		unknown := quotedOption.FindString(game.Goal(mode, ""))
		p.need(unknown == "" || len(game.Options) == 0, "the Goal of mode %s quotes %s, which is not among the Options", mode.Name, unknown)
	}
}

func (p *problems) checkControls(controls []sim.Control) {
	names, keys := map[string]bool{}, map[string]bool{}
	for _, c := range controls {
		p.needLine("the Name of a control", c.Name)
		p.needUnique(names, "control name", c.Name)
		p.needLine("the Label of control "+c.Name, c.Label)
		p.need(len(c.Keys) > 0, "control %q has no Keys: give it one", c.Name)
		for _, key := range c.Keys {
			p.need(keyName.MatchString(key), "control %q has the key %q: use a to z, 0 to 9, up, down, left, right or space", c.Name, key)
			p.need(key != "r", "control %q has the key r, which is kept for Ready: choose another", c.Name)
			p.needUnique(keys, "key", key)
		}
		switch c.Kind {
		case sim.Drive:
		case sim.Turn, sim.Aim:
			p.need(c.Direction != sim.Direction{}, "control %q does nothing: give it a Direction", c.Name)
		case sim.Press, sim.Toggle:
			p.need(c.Button != 0, "control %q does nothing: give it a Button", c.Name)
		default:
			p.need(false, "control %q has the Kind %q: use sim.Drive, Turn, Aim, Press or Toggle", c.Name, c.Kind)
		}
	}
}
