package server

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/tools/maptest"
)

type mapCommand struct {
	File            string `arg:"" help:"The map, such as yard.txt."`
	maptest.Options `embed:""`
}

// Run checks the file just as a server with --maps would.
func (c *mapCommand) Run(run *invocation) error {
	if err := checkGames(run.server.games); err != nil {
		return err
	}
	games := slices.Clone(run.server.games)
	name, isMap := strings.CutSuffix(strings.ToLower(filepath.Base(c.File)), ".txt")
	if !isMap {
		return fmt.Errorf("map %s: name the file NAME.txt, since a server reads no others", c.File)
	}
	game, err := addMap(games, name, c.File)
	if err != nil {
		return fmt.Errorf("map %s: %w", c.File, err)
	}
	return maptest.Run(run.ctx, game, game.Maps[len(game.Maps)-1], c.Options, run.stdout)
}
