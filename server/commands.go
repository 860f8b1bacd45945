package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"github.com/alecthomas/kong"
	"github.com/charmbracelet/x/term"

	"github.com/hovershell/hovershell/internal/tools/bench"
	"github.com/hovershell/hovershell/internal/tools/duel"
	"github.com/hovershell/hovershell/internal/tools/gen"
	"github.com/hovershell/hovershell/internal/tools/kit"
	"github.com/hovershell/hovershell/store"
)

// An invocation is what every subcommand runs with.
type invocation struct {
	ctx            context.Context
	server         *Server
	stdout, stderr io.Writer
	// ownsProcess is false inside another program.
	ownsProcess bool
}

type commandLine struct {
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Host the games. This is what runs when no command is named."`
	Backup  backupCommand  `cmd:"" help:"Copy the database to a file, even while people play."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the place of the database, while the server is stopped."`
	Health  healthCommand  `cmd:"" help:"Ask the server on this machine whether all is well."`
	Replay  replayCommand  `cmd:"" help:"Play a replay file in this terminal, or a folder of them in a browser, with no server."`
	Bench   benchCommand   `cmd:"" help:"Measure what players cost on this machine, with a server of its own on loopback."`
	Duel    duelCommand    `cmd:"" help:"Play bots against each other with no clock, and say which is stronger."`
	Map     mapCommand     `cmd:"" help:"Check a map, draw it, and play bots on it to see whether it is fair."`
	Init    initCommand    `cmd:"" help:"Write a Go module with a small game of your own."`
	Gen     genCommand     `cmd:"" help:"Write a typed client from a .proto file."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// strayAddress matches an error of the parser that would repeat an address, which may be a secret.
var strayAddress = regexp.MustCompile(`unexpected argument \S*://`)

func runCommandLine(args []string, run *invocation) error {
	helped := false
	parser, err := newParser(run.server.games,
		kong.Writers(run.stdout, run.stderr),
		kong.Exit(func(int) { helped = true }), // Run must return, not exit
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	switch {
	case helped:
		return nil
	case err != nil && strayAddress.MatchString(err.Error()):
		return errors.New("an address follows no flag: put commas between several, and no spaces (see --help)")
	case err != nil:
		return fmt.Errorf("%w (see --help)", err)
	}
	return command.Run(run)
}

type backupCommand struct {
	File string `arg:"" help:"The copy to make. It must not exist yet. With -, it goes to standard output."`
	Data string `default:"./data" placeholder:"DIR" help:"The server's data folder."`
}

func (c *backupCommand) Run(run *invocation) error {
	if c.File == "-" {
		if out, ok := run.stdout.(*os.File); ok && term.IsTerminal(out.Fd()) {
			return errors.New("a terminal would spoil the backup: redirect it to a file, and give docker or kubectl no -t")
		}
		return store.WriteBackup(run.ctx, c.Data, run.stdout)
	}
	if err := store.Backup(run.ctx, c.Data, c.File); err != nil {
		return err
	}
	_, err := fmt.Fprintln(run.stdout, "Wrote", c.File)
	return err
}

type benchCommand struct {
	bench.Options `embed:""`
}

func (c *benchCommand) Run(run *invocation) error {
	if err := checkGames(run.server.games); err != nil {
		return err
	}
	return bench.Run(run.ctx, run.server.games[0], c.Options, run.stdout, run.stderr)
}

type duelCommand struct {
	duel.Options `embed:""`
	Maps         string `placeholder:"DIR" help:"A folder of more maps, as for the server."`
}

// Validate is called by kong, which alone can tell a zero that was given from one that means the default.
func (c *duelCommand) Validate(line *kong.Context) error {
	given := slices.ContainsFunc(line.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == "rounds" })
	if given && c.Rounds == 0 {
		return errors.New("--rounds must be at least 1")
	}
	return nil
}

func (c *duelCommand) Run(run *invocation) error {
	if err := checkGames(run.server.games); err != nil {
		return err
	}
	games, err := withExtraMaps(run.server.games, c.Maps)
	if err != nil {
		return err
	}
	return duel.Run(run.ctx, games, c.Options, run.stdout, run.stderr)
}

type initCommand struct {
	Dir       string `arg:"" help:"An empty or new folder. The game is named after it."`
	Engine    string `required:"" placeholder:"PATH" help:"A checkout of Hovershell."`
	Name      string `env:"-" help:"The name of the Kubernetes objects. By default, the game's."`
	Namespace string `help:"Their namespace."`
	Expose    string `enum:"service,hostport" default:"service" help:"How Kubernetes exposes the game: service or hostport."`
	Template  string `env:"-" enum:"arcade,cards" default:"arcade" help:"The game to start from: arcade, a race for gems, or cards, with turns and hidden hands."`
}

func (c *initCommand) Run(run *invocation) error {
	return kit.Init(kit.Options(*c), run.stdout)
}

type genCommand struct {
	Language string `arg:"" enum:"go,js,csharp" help:"go, js or csharp."`
	File     string `short:"f" placeholder:"FILE" help:"The .proto file. By default, Hovershell's own."`
	Out      string `short:"o" default:"." placeholder:"DIR" help:"Where to write."`
}

func (c *genCommand) Run(run *invocation) error {
	return gen.Run(c.Language, c.File, c.Out, run.stdout)
}
