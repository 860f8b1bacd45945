package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/gofrs/flock"
)

// LogName is that of the log in a folder of replays.
const LogName = "duel.jsonl"

// ErrOtherDuel is the refusal to touch a log that is of another plan, or cannot be read.
var ErrOtherDuel = errors.New("to start again, delete that file or name another folder with --replays")

// A Log is a file with a line of JSON for the plan, and then one for each round as it ends.
// Those lines are not synced: a round that a power cut takes from it is played again.
type Log struct {
	Path string
	// Again counts the rounds of an earlier run that must be played again, for each reason.
	Again map[string]int
	file  *os.File
	lock  *flock.Flock
}

// A logged is a round's line.
type logged struct {
	Match
	Unstarted bool    `json:"unstarted,omitzero"`
	TimedOut  [2]bool `json:"timed_out,omitzero"`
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
		var m logged
		if json.Unmarshal(line, &m) == nil && m.fits(plan) { // a crash may have torn it
			m.Match.Unstarted, m.Match.TimedOut = m.Unstarted, m.TimedOut
			byRound[m.Round] = m.Match
		}
	}
	return plan, slices.Collect(maps.Values(byRound)), nil
}

// OpenLog returns the rounds of the plan that need not be played again.
func OpenLog(path string, plan Plan, finished Finished) (l *Log, played []Match, err error) {
	l = &Log{Path: path, Again: map[string]int{}, lock: flock.New(path + ".lock")}
	locked, err := l.lock.TryLock()
	if err != nil {
		return nil, nil, err
	}
	if !locked {
		return nil, nil, fmt.Errorf("another duel is running, and writing to %s", path)
	}
	played, err = l.resume(plan, finished)
	if err == nil {
		err = l.open(plan, played)
	}
	if err != nil {
		return nil, nil, errors.Join(err, l.Close())
	}
	return l, played, nil
}

// open writes the log anew, in one step, with only the rounds that still count.
func (l *Log) open(plan Plan, played []Match) (err error) {
	partial := l.Path + ".partial"
	if l.file, err = os.Create(partial); err != nil {
		return err
	}
	defer os.Remove(partial)
	err = json.NewEncoder(l.file).Encode(plan)
	for i := 0; i < len(played) && err == nil; i++ {
		err = l.Add(played[i])
	}
	err = errors.Join(err, l.file.Sync(), l.file.Close()) // Windows renames no open file
	l.file = nil
	if err != nil {
		return err
	}
	if err := os.Rename(partial, l.Path); err != nil {
		return err
	}
	l.file, err = os.OpenFile(l.Path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// Add comes once the round's replay is saved. Calls must not overlap.
func (l *Log) Add(m Match) error {
	return json.NewEncoder(l.file).Encode(logged{m, m.Unstarted, m.TimedOut})
}

// Close lets another duel have the log.
func (l *Log) Close() (err error) {
	if l.file != nil {
		err = l.file.Close()
	}
	err = errors.Join(err, l.lock.Unlock())
	_ = os.Remove(l.lock.Path()) // one that stays does no harm
	return err
}
