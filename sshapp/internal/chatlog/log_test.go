package chatlog

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

var start = time.Unix(0, 0)

func said(channel room.Channel, text string) room.Event {
	return room.Event{
		Kind: room.Said, Channel: channel, Text: text, Time: start,
		From: room.Party{Person: room.Person{Name: "ada"}}, To: room.Party{Person: room.Person{Name: "bob"}},
	}
}

func wantRows(t *testing.T, log *Log, window Window, want ...string) {
	t.Helper()
	var display screen.Display
	display.Reset(20, 3, screen.Look{})
	canvas.Paint(&display, display.Bounds(), func(c canvas.Canvas) { log.Draw(c, c.Bounds, window) })
	terminal := vt.NewEmulator(20, 3)
	_, _ = terminal.Write(display.Flush())
	if got := strings.TrimSpace(terminal.String()); got != canvas.Lines(want...) || log.Height(display.Bounds(), window) != len(want) {
		t.Errorf("got\n%s\nwant\n%s", got, canvas.Lines(want...))
	}
}

func TestLinesWrapFadeAndScroll(t *testing.T) {
	var log Log
	log.Add(said(room.DirectChat, "psst, over here"), "", start)
	log.Add(room.Event{Kind: room.Notice, Text: "cy joined"}, "", start)
	log.Add(said(room.TeamChat, "go"), "", start.Add(5*time.Second))
	wantRows(t, &log, log.All(), "[to bob] ada: psst,…", "· cy joined", "[team] ada: go")
	wantRows(t, &log, log.Scrolled(log.Scroll(Position{}, 1)), "[to bob] ada: psst,", "  over here", "· cy joined")
	wantRows(t, &log, log.Fresh(start.Add(shownTime), 3), "[team] ada: go")
	wantRows(t, &log, log.Fresh(start.Add(time.Minute), 3))
}

func TestTheLogIsBoundedAndKeepsAReplayedLineOnce(t *testing.T) {
	var log Log
	line := said(room.RoomChat, "hello")
	log.Add(line, "", start)
	line.Old = true
	log.Add(line, "", start)
	if len(log.lines) != 1 {
		t.Errorf("%d lines after a replay", len(log.lines))
	}
	for range 3 * maxLines {
		log.Add(said(room.RoomChat, "more"), "", start)
	}
	if len(log.lines) != maxLines {
		t.Errorf("%d lines kept", len(log.lines))
	}
}

func TestALineThatHasWaitedSaysForHowLong(t *testing.T) {
	var log Log
	for _, age := range []time.Duration{59 * time.Minute, 3 * time.Hour, 50 * time.Hour} {
		log.Add(said(room.LobbyChat, "hi"), "", start.Add(age))
	}
	wantRows(t, &log, log.All(), "ada: hi", "3h ago ada: hi", "2d ago ada: hi")
}
