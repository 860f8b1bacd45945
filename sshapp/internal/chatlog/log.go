package chatlog

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const (
	maxLines = 100
	// In a match a line dims, and then goes.
	brightTime = 7 * time.Second
	shownTime  = 12 * time.Second
)

// A Log is the recent lines, oldest first.
type Log struct {
	// Look is what lines are measured for.
	Look screen.Look

	lines []line
	added int
}

type line struct {
	channel, speaker, text canvas.Span
	sent, at               time.Time
	direct                 bool
	// from is empty for a notice, and mention unless the text names the reader.
	from, mention string
	id            string
	speakerID     int64
}

// Add keeps a [room.Said] or [room.Notice] event. The reader's name stands out in what others say.
func (l *Log) Add(event room.Event, reader string, now time.Time) {
	if event.Kind == room.Notice {
		tone := canvas.Dim
		if event.Code != "" {
			tone = canvas.Warm
		}
		l.Note(tone.Span(event.Text), now)
		return
	}
	said := line{
		speaker:   canvas.SeatTone(event.From.Seat, event.From.Team).Bold(event.From.Label() + ": "),
		text:      canvas.Plain.Span(event.Text),
		sent:      event.Time,
		at:        now,
		direct:    event.Channel == room.DirectChat,
		from:      event.From.Name,
		id:        event.Line,
		speakerID: event.From.ID,
	}
	if _, found, _ := cutName(event.Text, reader); found != "" && event.From.Name != reader {
		said.mention = reader
	}
	// A spectator who takes a seat is sent the room's recent lines again.
	if event.Old && slices.ContainsFunc(l.lines, func(old line) bool { return old.sent.Equal(said.sent) && old.text == said.text }) {
		return
	}
	switch event.Channel {
	case room.TeamChat:
		said.channel = canvas.Good.Span("[team] ")
	case room.DirectChat:
		said.channel = canvas.Warm.Span("[to " + event.To.Label() + "] ")
	}
	if age := now.Sub(event.Time); age >= time.Hour && !event.Time.IsZero() {
		said.channel = cmp.Or(said.channel.Tone, canvas.Dim).Span(shortAge(age) + " ago " + said.channel.Text)
	}
	l.add(said)
}

func shortAge(age time.Duration) string {
	const day = 24 * time.Hour
	if age < day {
		return fmt.Sprintf("%dh", age/time.Hour)
	}
	return fmt.Sprintf("%dd", age/day)
}

// Note keeps a line that nobody said.
func (l *Log) Note(text canvas.Span, now time.Time) {
	l.add(line{channel: text.Tone.Span("· "), text: text, at: now})
}

func (l *Log) add(newest line) {
	// The oldest are left behind, not moved over, until append needs more room.
	l.lines = append(l.lines[max(0, len(l.lines)+1-maxLines):], newest)
	l.added++
}

// Clear forgets every line but direct messages, which belong to no room.
func (l *Log) Clear() {
	l.lines = slices.DeleteFunc(l.lines, func(old line) bool { return !old.direct })
	l.added++
}

// Remove forgets the lines that a removal covers.
func (l *Log) Remove(removal room.Removal) {
	l.lines = slices.DeleteFunc(l.lines, func(old line) bool { return removal.Covers(old.id, old.speakerID) })
	l.added++
}

// Speakers names who said each line, from the newest back.
func (l *Log) Speakers() (names []string) {
	for _, said := range slices.Backward(l.lines) {
		if said.from != "" {
			names = append(names, said.from)
		}
	}
	return names
}

// A Window picks the lines to draw. Equal windows of a log look the same.
type Window struct {
	added         int
	skip          int
	shown, bright int
}

// All returns every line.
func (l *Log) All() Window { return l.Scrolled(Position{}) }

// A Position is a line that the reader has scrolled back to, and stays on that line as
// others come. The zero value follows the newest.
type Position struct{ back, added int }

func (l *Log) linesBack(at Position) int {
	if at == (Position{}) {
		return 0
	}
	return max(0, min(at.back+l.added-at.added, len(l.lines)-1))
}

// Scroll moves a position back by some lines, or on if they are negative.
func (l *Log) Scroll(from Position, lines int) Position {
	back := min(l.linesBack(from)+lines, len(l.lines)-1)
	if back <= 0 {
		return Position{}
	}
	return Position{back, l.added}
}

// Scrolled returns the lines up to a position.
func (l *Log) Scrolled(at Position) Window {
	return Window{added: l.added, skip: l.linesBack(at), shown: len(l.lines), bright: len(l.lines)}
}

// Fresh returns the lines that have not faded, of the newest few.
func (l *Log) Fresh(now time.Time, most int) Window {
	window := Window{added: l.added}
	for i := len(l.lines) - 1; i >= 0 && window.shown < most; i-- {
		age := now.Sub(l.lines[i].at)
		if age >= shownTime {
			break
		}
		window.shown++
		if age < brightTime {
			window.bright++
		}
	}
	return window
}
