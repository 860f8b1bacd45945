package gallery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
	"github.com/hovershell/hovershell/sim"
)

// A folder is read anew for each request, so it can be shown while a league fills it.
type folder struct {
	dir string
	// only, unless it is empty, is the one file of it that is shown.
	only  string
	games []sim.Game
}

func openFolder(path string, games []sim.Game) (folder, error) {
	info, err := os.Stat(path)
	if err != nil {
		return folder{}, err
	}
	if !info.IsDir() {
		f := folder{filepath.Dir(path), filepath.Base(path), games}
		_, err := f.read(f.only)
		return f, err
	}
	f := folder{dir: path, games: games}
	files, err := f.files()
	if err != nil {
		return f, err
	}
	report, err := f.report()
	if err == nil && report == nil && len(files) == 0 {
		err = fmt.Errorf("%s has no replays: name the folder that a duel was given as --replays", path)
	}
	return f, err
}

func (f folder) title() string {
	whole, _ := filepath.Abs(f.dir) // so that "." has a name
	return plaintext.Clean(cmp.Or(f.only, filepath.Base(whole)))
}

// firstQuery leads straight to a replay that is shown alone.
func (f folder) firstQuery(at string) string {
	if f.only == "" {
		return ""
	}
	query := "?replay=" + idOf(f.only)
	if at != "" {
		query += "&at=" + url.QueryEscape(at)
	}
	return query
}

// files returns the names of the replays, in order.
func (f folder) files() (names []string, err error) {
	if f.only != "" {
		return []string{f.only}, nil
	}
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && filepath.Ext(name) == recording.Extension && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, err
}

// report is nil if no duel has left its log here.
func (f folder) report() (*results.Report, error) {
	if f.only != "" {
		return nil, nil
	}
	plan, matches, err := results.ReadLog(filepath.Join(f.dir, results.LogName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return results.NewReport(plan, matches, ""), nil
}

var plainID = regexp.MustCompile(`^[a-z0-9-]*[a-z0-9]$`)

// idOf is a file's name without its extension, if the page would keep that as it is.
func idOf(name string) string {
	if id := strings.TrimSuffix(name, recording.Extension); plainID.MatchString(id) {
		return id
	}
	return results.Digest(name)
}

// replay finds a file in the folder's list, so no ID leads outside it.
func (f folder) replay(id string) (*recording.Recording, error) {
	files, err := f.files()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(files, func(name string) bool { return idOf(name) == strings.ToLower(id) })
	if i < 0 {
		return nil, fmt.Errorf("there is no replay %.32q here", id)
	}
	return f.read(files[i])
}

func (f folder) read(name string) (*recording.Recording, error) {
	r, err := recording.ReadFile(filepath.Join(f.dir, name))
	if err == nil && !slices.ContainsFunc(f.games, func(g sim.Game) bool { return g.Name == r.Game }) {
		return nil, fmt.Errorf("%s is of the game %s: open it with that game's program", name, r.Game)
	}
	return r, err
}

// records are an empty database's, with the folder's replays and the names that are in them.
type records struct {
	*repository.Local
	folder folder
}

func (s records) Replay(_ context.Context, id string) (*recording.Recording, error) {
	r, err := s.folder.replay(id)
	if err != nil {
		return nil, refusal.New("not_found", "It cannot be played: %v.", err)
	}
	return r, nil
}

func (s records) ReplayNames(ctx context.Context, id string) (map[int]string, error) {
	r, err := s.Replay(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.Names(), nil
}
