package server

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/sim"
)

var (
	gameName = regexp.MustCompile(`^[a-z][a-z0-9]{0,23}$`)
	mapName  = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,23}$`)
)

// checkGames catches what would stop a room from opening. The conformance test
// in sim/simtest checks much more.
func checkGames(games []sim.Game) error {
	if len(games) == 0 {
		return errors.New("the server has no games")
	}
	for i, game := range games {
		var problem string
		switch badOptions := options.CheckDeclared(&game); {
		case !gameName.MatchString(game.Name):
			problem = "its Name must be up to 24 lower-case letters and digits"
		case slices.ContainsFunc(games[:i], func(other sim.Game) bool { return other.Name == game.Name }):
			problem = "two games have that Name"
		case game.TickRate < 1 || game.TickRate > 60:
			problem = "its TickRate must be from 1 to 60"
		case game.Seats < 1 || game.Seats > sim.MaxSeats:
			problem = fmt.Sprintf("its Seats must be from 1 to %d", sim.MaxSeats)
		case len(game.Modes) == 0 || game.RoundTime < 0 || game.New == nil:
			problem = "it needs Modes, New, and a RoundTime that is not negative"
		case badOptions != nil:
			problem = badOptions.Error()
		default:
			continue
		}
		return fmt.Errorf("game %q: %s", game.Name, problem)
	}
	return nil
}

// withExtraMaps returns the games with the maps of a folder added, each to the
// first game that accepts it. One with the name of a built-in map takes its place,
// so that a new built-in map never stops a host's server.
func withExtraMaps(games []sim.Game, dir string) ([]sim.Game, error) {
	if dir == "" {
		return games, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("--maps: %w", err)
	}
	games = slices.Clone(games)
	for i, game := range games {
		if game.DailyMaps == nil {
			games[i].DailyMaps = append([]sim.Map{}, game.Maps...)
		}
	}
	named := map[string]bool{}
	for _, entry := range entries {
		name, isMap := strings.CutSuffix(strings.ToLower(entry.Name()), ".txt")
		if !isMap || strings.HasPrefix(name, ".") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if named[name] {
			return nil, fmt.Errorf("map %s: the folder already has a map named %s", path, name)
		}
		named[name] = true
		if _, err := addMap(games, name, path); err != nil {
			return nil, fmt.Errorf("map %s: %w", path, err)
		}
	}
	return games, nil
}

// reloadMaps keeps the maps that it has unless every file is sound.
func (in *instance) reloadMaps() {
	if in.flags.Maps == "" {
		return
	}
	games, err := withExtraMaps(in.games, in.flags.Maps)
	if err != nil {
		in.log.Error("maps not reloaded; the old ones stay", "error", err)
		return
	}
	if !slices.EqualFunc(games, in.hub.Games(), func(a, b sim.Game) bool { return slices.Equal(a.Maps, b.Maps) }) {
		in.hub.SetGames(games)
	}
	in.log.Info("maps reloaded")
}

// addMap puts a map last among those of the first game that accepts it, and returns that game.
func addMap(games []sim.Game, name, path string) (*sim.Game, error) {
	if !mapName.MatchString(name) {
		return nil, errors.New("name the file with up to 24 letters, digits and hyphens")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var refusals []error
	for i := range games {
		game := &games[i]
		if game.CheckMap == nil {
			continue
		}
		if err := game.CheckMap(string(content)); err != nil {
			refusals = append(refusals, fmt.Errorf("for %s, %w", game.Name, err))
			continue
		}
		game.Maps = slices.DeleteFunc(slices.Clone(game.Maps), func(m sim.Map) bool { return m.Name == name })
		game.Maps = append(game.Maps, sim.Map{Name: name, Text: string(content)})
		return game, nil
	}
	if len(refusals) == 0 {
		return nil, errors.New("no game here takes maps")
	}
	return nil, errors.Join(refusals...)
}
