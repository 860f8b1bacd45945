package maptest

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/hovershell/hovershell/sim"
)

// With fewer than minRounds, the intervals are not to be trusted.
const minRounds, maxRounds = 100, 100_000

// Options are the subcommand's flags.
type Options struct {
	Rounds int    `env:"-" default:"500" help:"How many short rounds to play in each mode. More give a surer answer, and 0 only checks and draws."`
	Bots   string `env:"-" default:"normal" enum:"easy,normal,insane" help:"The bots' level: easy, normal or insane."`
}

// Run reports on a map that its game has accepted.
func Run(ctx context.Context, game *sim.Game, arena sim.Map, o Options, stdout io.Writer) error {
	if o.Rounds != 0 && (o.Rounds < minRounds || o.Rounds > maxRounds) {
		return fmt.Errorf("--rounds must be from %d to %d, or 0", minRounds, maxRounds)
	}
	out := colorprofile.NewWriter(stdout, os.Environ())
	var trials []trial
	var played, unsuited []string
	for _, mode := range game.Modes {
		t := trial{game: game, arena: arena, mode: mode, level: sim.Level(o.Bots), rounds: o.Rounds}
		switch why := t.unsuited(); {
		case mode.Tutorial:
		case why != "":
			unsuited = append(unsuited, fmt.Sprintf("It is not offered for %s: %s.\n", mode.Name, why))
		default:
			trials, played = append(trials, t), append(played, mode.Name)
		}
	}
	if len(trials) == 0 {
		return fmt.Errorf("no mode of %s can be played on %s:\n%s", game.Name, arena.Name, strings.TrimSpace(strings.Join(unsuited, "")))
	}
	spawns := findSpawns(trials)
	fmt.Fprintf(out, "%s is a sound map for %s, in %s.\n%s\n", arena.Name, game.Name, strings.Join(played, ", "), strings.Join(unsuited, ""))
	fmt.Fprint(out, draw(fullestBoard(trials), spawns, out.Profile >= colorprofile.ANSI))
	if o.Rounds == 0 {
		return nil
	}
	for _, t := range trials {
		report, err := t.report(ctx, spawns)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(out, report); err != nil {
			return err
		}
	}
	return nil
}
