package results

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/hovershell/hovershell/internal/replay/recording"
)

// Finished says what becomes of a contest that is over, when a duel of another plan finds its log.
type Finished int

const (
	// KeepFinished refuses the new duel.
	KeepFinished Finished = iota
	// ReplaceFinished is for a log that nobody asked for.
	ReplaceFinished
)

// resume keeps only a contest's rounds. Any other duel is played anew, since whoever runs it
// again has usually changed a bot.
func (l *Log) resume(plan Plan, finished Finished) (kept []Match, err error) {
	old, played, err := ReadLog(l.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.Is(err, errNotLog):
		return nil, fmt.Errorf("%w; %w", err, ErrOtherDuel)
	case err != nil:
		return nil, err
	case len(played) == 0 || !old.Contest:
		return nil, nil
	}
	if change := plan.changeFrom(old); change != "" {
		if finished == ReplaceFinished && len(played) == old.Total() {
			return nil, nil
		}
		return nil, fmt.Errorf("%s has %d of the %d rounds of another league: %s. To go on with it, undo the change; %w",
			l.Path, len(played), old.Total(), change, ErrOtherDuel)
	}
	for _, m := range played {
		if reason := l.whyAgain(m, old, plan); reason != "" {
			l.Again[reason]++
		} else {
			kept = append(kept, m)
		}
	}
	return kept, nil
}

// whyAgain is empty for a round of the old plan that still counts.
func (l *Log) whyAgain(m Match, old, plan Plan) string {
	for _, name := range m.Players {
		if i := plan.index(name); old.Entrants[i] != plan.Entrants[i] {
			return name + " has another command"
		}
	}
	switch {
	case m.Unstarted: // the fault is often the machine's, such as a program that was not installed
		return "a bot did not start"
	case m.TimedOut != [2]bool{} && (plan.Patience > old.Patience || plan.Thinking > old.Thinking):
		return "a bot ran out of time, and now has more"
	case m.Replay == "":
		return ""
	}
	if _, err := recording.ReadFile(filepath.Join(filepath.Dir(l.Path), m.Replay)); err != nil {
		return "the replay is lost"
	}
	return ""
}
