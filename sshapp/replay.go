package sshapp

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/charmbracelet/x/term"

	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

// PlayReplay shows a replay in this process's own terminal, which out must be.
func PlayReplay(ctx context.Context, player *playback.Player, out io.Writer) error {
	display, isFile := out.(*os.File)
	if !isFile || !term.IsTerminal(display.Fd()) || !term.IsTerminal(os.Stdin.Fd()) {
		return errors.New("playing needs a terminal; without one, use --json or --cast")
	}
	cooked, err := term.MakeRaw(os.Stdin.Fd())
	if err != nil {
		return err
	}
	defer func() { _ = term.Restore(os.Stdin.Fd(), cooked) }() // if it fails, there is no terminal left to restore
	anySize := window{mayBeLarge: func() bool { return true }}
	return tui.PlayFile(ctx, player, os.Stdin, out, prefs.Guess(os.Getenv("TERM"), os.Environ()), func() tui.Size {
		columns, rows, _ := term.GetSize(display.Fd()) // zero is the usual size
		return anySize.clamp(uint32(columns), uint32(rows))
	})
}

// WriteCast writes a replay as an asciicast.
func WriteCast(ctx context.Context, player *playback.Player, out io.Writer) error {
	return tui.WriteCast(ctx, player, out)
}
