package server

import (
	"encoding/json"
	"fmt"

	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sshapp"
)

type replayCommand struct {
	File string `arg:"" help:"A file from /api/replays/ID, data/replays or a duel."`
	At   string `env:"-" placeholder:"M:SS" help:"Start at this moment."`
	JSON bool   `env:"-" xor:"output" help:"Print the result as JSON instead."`
	Cast bool   `env:"-" xor:"output" help:"Print an asciicast instead, for asciinema."`
}

func (c *replayCommand) Run(run *invocation) error {
	at, err := playback.ParseMoment(c.At)
	if err != nil {
		return fmt.Errorf("--at: %w", err)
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
	player, err := playback.New(recorded, run.server.games, at)
	switch {
	case err != nil:
		return err
	case c.Cast:
		return sshapp.WriteCast(run.ctx, player, run.stdout)
	}
	return sshapp.PlayReplay(run.ctx, player, run.stdout)
}
