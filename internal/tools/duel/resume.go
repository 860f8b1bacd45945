package duel

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hovershell/hovershell/internal/tools/duel/results"
)

// resume opens the log, and takes the rounds that it has. The log is with the replays,
// or else beside the list of entrants.
func (d *duel) resume(stderr io.Writer) (err error) {
	switch {
	case d.Replays != "":
		if err := os.MkdirAll(d.Replays, 0o755); err != nil {
			return err
		}
		d.log, d.matches, err = results.OpenLog(filepath.Join(d.Replays, results.LogName), d.plan, results.KeepFinished)
	case d.Entrants != "":
		d.log, d.matches, err = results.OpenLog(d.Entrants+"."+results.LogName, d.plan, results.ReplaceFinished)
		if err != nil && !errors.Is(err, results.ErrOtherDuel) {
			fmt.Fprintf(stderr, "The rounds are not saved: %v.\n", err) // nobody asked for that folder to be written
			return nil
		}
	}
	d.resumed = len(d.matches)
	for _, e := range d.entrants {
		e.recall(d.matches)
	}
	return err
}

func (d *duel) closeLog() error {
	if d.log == nil {
		return nil
	}
	err := d.log.Close()
	if d.Replays == "" && len(d.matches) == 0 {
		err = errors.Join(err, os.Remove(d.log.Path))
	}
	return err
}

// unfinished is nil once every round is played.
func (d *duel) unfinished() error {
	if len(d.matches) == d.plan.Total() {
		return nil
	}
	stopped := fmt.Sprintf("stopped after %d of %d rounds", len(d.matches), d.plan.Total())
	if d.log != nil && d.plan.Contest {
		stopped += ": run the same command again to go on"
	}
	return errors.New(stopped)
}
