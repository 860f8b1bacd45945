package server

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/charmbracelet/x/term"

	"github.com/hovershell/hovershell/store"
)

type restoreCommand struct {
	File string `arg:"" help:"The backup. With -, it comes from standard input."`
	Data string `default:"./data" placeholder:"DIR" help:"The server's data folder. Stop the server first."`
}

func (c *restoreCommand) Run(run *invocation) error {
	done, err := c.restore(run, slog.New(slog.NewTextHandler(run.stderr, nil)))
	if err != nil {
		return err
	}
	fmt.Fprintf(run.stdout, "Restored the database in %s. Accounts: %d. Matches: %d.\n", c.Data, done.Accounts, done.Matches)
	if done.Replaced != "" {
		fmt.Fprintf(run.stdout, "The one that it replaces is kept as %s. Restore that to undo this, or delete it when you are content.\n", done.Replaced)
	}
	return nil
}

func (c *restoreCommand) restore(run *invocation, log *slog.Logger) (store.Restored, error) {
	switch {
	case c.File != "-":
		return store.Restore(run.ctx, c.Data, c.File, log)
	case term.IsTerminal(os.Stdin.Fd()):
		return store.Restored{}, errors.New("standard input is a terminal: redirect the backup to it, and give docker or kubectl -i but no -t")
	}
	return store.RestoreFrom(run.ctx, c.Data, os.Stdin, log)
}
