package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/hovershell/hovershell/internal/replay/recording"
)

// LogName is that of the log in a folder of replays.
const LogName = "duel.jsonl"

// ErrOtherDuel is the refusal to touch a log that is of another plan, or cannot be read.
var ErrOtherDuel = errors.New("to start again, delete that file or name another folder with --replays")

// A Log is a file with a line of JSON for the plan, and then one for each round as it ends.
// Nothing is synced: a round that a power cut takes from it is played again.
type Log struct {
	Path string
	file *os.File
	lock *flock.Flock
}

// ReadLog returns each round once. It needs no lock, so it can follow a duel that is running.
// A log that is still empty counts as missing.
func ReadLog(path string) (Plan, []Match, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Plan{}, nil, err
	}
	plan, matches, err := parseLog(data)
	if err != nil {
		return Plan{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	return plan, matches, nil
}

var errNotLog = errors.New("this is not the log of a duel")

func parseLog(data []byte) (plan Plan, matches []Match, err error) {
	if len(data) == 0 {
		return Plan{}, nil, fs.ErrNotExist
	}
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	if json.Unmarshal(first, &plan) != nil || len(plan.Entrants) < 2 {
		return Plan{}, nil, errNotLog
	}
	byRound := map[int]Match{}
	for line := range bytes.Lines(rest) {
		var m Match
		if json.Unmarshal(line, &m) == nil && m.fits(plan) { // a crash may have torn it
			byRound[m.Round] = m
		}
	}
	return plan, slices.Collect(maps.Values(byRound)), nil
}

// OpenLog returns the rounds of the plan that need not be played again.
func OpenLog(path string, plan Plan) (l *Log, played []Match, err error) {
	l = &Log{Path: path, lock: flock.New(path + ".lock")}
	locked, err := l.lock.TryLock()
	if err != nil {
		return nil, nil, err
	}
	if !locked {
		return nil, nil, fmt.Errorf("another duel is running, and writing to %s", path)
	}
	played, err = resume(path, plan)
	if err == nil {
		err = l.open(plan, len(played) > 0)
	}
	if err != nil {
		return nil, nil, errors.Join(err, l.Close())
	}
	return l, played, nil
}

// resume keeps a league that was stopped, and a contest even when it is over. Any other duel
// is played anew, since whoever runs it again has usually changed a bot.
func resume(path string, plan Plan) ([]Match, error) {
	old, played, err := ReadLog(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.Is(err, errNotLog):
		return nil, fmt.Errorf("%w; %w", err, ErrOtherDuel)
	case err != nil:
		return nil, err
	case len(played) == 0 || !old.League() || !old.Contest && len(played) == old.Total():
		return nil, nil
	}
	if change := plan.changeFrom(old); change != "" {
		return nil, fmt.Errorf("%s has %d of the %d rounds of another league: %s. To go on with it, undo the change; %w",
			path, len(played), old.Total(), change, ErrOtherDuel)
	}
	return slices.DeleteFunc(played, func(m Match) bool {
		if m.Replay == "" {
			return false
		}
		_, err := recording.ReadFile(filepath.Join(filepath.Dir(path), m.Replay))
		return err != nil
	}), nil
}

func (l *Log) open(plan Plan, resumed bool) (err error) {
	if resumed {
		if l.file, err = os.OpenFile(l.Path, os.O_WRONLY|os.O_APPEND, 0); err == nil {
			_, err = l.file.WriteString("\n") // in case the last line is torn
		}
		return err
	}
	if l.file, err = os.Create(l.Path); err != nil {
		return err
	}
	return json.NewEncoder(l.file).Encode(plan)
}

// Add comes once the round's replay is saved. Calls must not overlap.
func (l *Log) Add(m Match) error { return json.NewEncoder(l.file).Encode(m) }

// Close lets another duel have the log.
func (l *Log) Close() (err error) {
	if l.file != nil {
		err = l.file.Close()
	}
	err = errors.Join(err, l.lock.Unlock())
	_ = os.Remove(l.lock.Path()) // one that stays does no harm
	return err
}
