package server

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/hovershell/hovershell/internal/replay/highlight"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/tools/gallery"
	"github.com/hovershell/hovershell/sshapp"
)

type replayCommand struct {
	File string `arg:"" help:"A file from /api/replays/ID, data/replays or a duel. With --web, it may be a folder of them."`
	At   string `env:"-" placeholder:"M:SS" help:"Start at this moment."`
	JSON bool   `env:"-" xor:"output" help:"Print the result as JSON instead."`
	Cast bool   `env:"-" xor:"output" help:"Print an asciicast instead, for asciinema."`
	GIF  bool   `env:"-" xor:"output" help:"Print its best moment as a GIF instead."`
	Web  bool   `env:"-" xor:"output" help:"Serve it to a browser on this machine instead, with the table if the folder is a duel's."`
	Port uint16 `env:"-" placeholder:"N" help:"The port for --web. By default, any that is free."`
}

func (c *replayCommand) Run(run *invocation) error {
	at, err := playback.ParseMoment(c.At)
	if err != nil {
		return fmt.Errorf("--at: %w", err)
	}
	if c.Web {
		if err := checkGames(run.server.games); err != nil {
			return err
		}
		return gallery.Serve(run.ctx, run.server.games, gallery.Options{Path: c.File, At: c.At, Port: c.Port}, run.stdout, run.stderr)
	}
	if info, err := os.Stat(c.File); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a directory: name one replay in it, or add --web to see them all", c.File)
	}
	recorded, err := recording.ReadFile(c.File)
	if err != nil {
		return err
	}
	if c.JSON {
		out := json.NewEncoder(run.stdout)
		out.SetIndent("", "  ")
		return out.Encode(recorded.Summary)
	}
	if c.GIF {
		file, err := highlight.GIF(recorded, run.server.games, "")
		if err == nil {
			_, err = run.stdout.Write(file)
		}
		return err
	}
	player, err := playback.New(recorded, run.server.games, at)
	switch {
	case err != nil:
		return err
	case c.Cast:
		return sshapp.WriteCast(run.ctx, player, run.stdout)
	}
	return sshapp.PlayReplay(run.ctx, player, run.stdout)
}
