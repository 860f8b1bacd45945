package tui

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/graphics"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// PlayFile shows a replay on a terminal in raw mode, with no server, until the viewer
// leaves. size is asked before each drawing.
func PlayFile(ctx context.Context, player *playback.Player, in io.Reader, out io.Writer, look screen.Look, size func() Size) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	wake, input := make(chan struct{}, 1), make(chan tea.Msg)
	player.Wake = func() {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	reading, stopReading := context.WithCancel(ctx)
	go func() {
		defer stopReading()
		keys.Read(in, func(msg tea.Msg) {
			select {
			case input <- msg:
			case <-ctx.Done():
			}
		})
	}()
	page, display, drawn := newReplay(player, prefs.Saved{}.Layout()), new(screen.Display), Size{}
	images := &graphics.Screen{Cache: new(graphics.Cache), Wanted: true}
	page.view.Images = images
	// Not every terminal answers the first question, so one that all answer marks its end.
	askedAt, unanswered := time.Now(), takesSprites(look)
	display.Send(enterScreen + ui.If(unanswered, graphics.SizeQuestion+cursorQuestion, ""))
	hear := func(msg tea.Msg) bool {
		if _, reported := msg.(tea.CursorPositionMsg); reported {
			unanswered = false
		}
		return images.Hear(msg)
	}
	defer func() {
		images.Clear(display)
		display.Send(leaveScreen)
		_, _ = out.Write(display.Flush()) // if it fails, there is no terminal left to restore
		awaitAnswers(reading, input, hear, func() (time.Time, bool) {
			if since, awaited := images.Awaited(); awaited {
				return since, true
			}
			return askedAt, unanswered
		})
		err = cmp.Or(err, images.Cache.Failure())
	}()
	for {
		window := size()
		if window != drawn {
			images.Resized(display)
			display.Reset(window.Width, window.Height, look)
			page.view.Phone = canvas.Small(display.Bounds().Size())
		}
		if err := page.draw(display, time.Now(), images.Ask(display) || window != drawn); err != nil {
			return err
		}
		if _, err := out.Write(display.Flush()); err != nil {
			return err
		}
		drawn = window
		if images.Busy() {
			time.AfterFunc(sheetDelay, player.Wake)
		}
		select {
		case <-wake:
		case msg := <-input:
			press, pressed := msg.(tea.KeyPressMsg)
			switch key := ui.NewKey(press, page.view.Layout); {
			case !pressed:
				page.changed = hear(msg)
			case ui.Pressed(key, ui.Repaint):
				images.Clear(display)
				display.Send(mendScreen)
				drawn = Size{}
			case ui.Pressed(key, ui.Quit) || page.press(key):
				return nil
			}
		case <-ctx.Done():
			return nil
		}
	}
}

// awaitAnswers takes any that are on their way, which would otherwise be typed into the viewer's shell.
func awaitAnswers(ctx context.Context, input <-chan tea.Msg, hear func(tea.Msg) bool, pending func() (time.Time, bool)) {
	for askedAt, awaited := pending(); awaited; askedAt, awaited = pending() {
		select {
		case msg := <-input:
			hear(msg)
		case <-ctx.Done():
			return
		case <-time.After(answerWait - time.Since(askedAt)):
			return
		}
	}
}

// resultsShown is how long a cast stays on its last picture.
const resultsShown = 3 * time.Second

// WriteCast writes the rest of a replay in asciicast version 2, as a terminal of 256 colours shows it.
func WriteCast(ctx context.Context, player *playback.Player, out io.Writer) error {
	start := time.Unix(0, 0)
	first, _, err := player.Frame(start)
	if err != nil {
		return err
	}
	size, page, display := hud.WindowFor(&first.Board), newReplay(player, prefs.Saved{}.Layout()), new(screen.Display)
	page.view.Unattended = true
	display.Send(ansi.HideCursor + ansi.ResetModeAutoWrap)
	display.Reset(size.X, size.Y, screen.Look{Depth: screen.Colors256})
	lines := json.NewEncoder(out)
	err = lines.Encode(map[string]any{
		"version": 2, "width": size.X, "height": size.Y, "timestamp": player.Started.Unix(), "env": map[string]string{"TERM": "xterm-256color"},
		"title": fmt.Sprintf("%s %s", player.Game, player.Mode.Name),
	})
	event := func(at time.Duration, text string) error {
		return lines.Encode([]any{at.Round(time.Millisecond).Seconds(), "o", text})
	}
	var at time.Duration
	for ; err == nil && !player.Status().Paused; at += player.TimeOf(1) {
		if err = cmp.Or(ctx.Err(), page.draw(display, start.Add(at), false)); err != nil {
			break
		}
		if drawn := display.Flush(); len(drawn) > 0 {
			err = event(at, string(drawn))
		}
	}
	if err != nil {
		return err
	}
	return event(at+resultsShown, ansi.ResetStyle+ansi.SetModeAutoWrap+ansi.CursorPosition(1, size.Y)+ansi.ShowCursor+"\r\n")
}
