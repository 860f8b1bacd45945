package hud

import (
	"image"
	"strconv"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const (
	goalTime      = 3 * time.Second
	deathNewsTime = 2 * time.Second
	warningTime   = 10 * time.Second
	pointerTime   = 2 * time.Second
)

// A banner is one line over the board, which goes by itself.
type banner struct {
	lead, rest canvas.Span
	// tail goes on a line of its own if there is no room for it.
	tail canvas.Span
	// urgent keeps news from taking its place.
	urgent bool
	low    bool
	until  time.Time
}

// Warn puts a line over the board, where hidden chat does not hide it.
func (v *View) Warn(text string, now time.Time) {
	v.show(banner{lead: canvas.Warm.Bold(text), urgent: true}, now.Add(warningTime))
}

// show puts a banner in the half of the board where the player is not.
func (v *View) show(b banner, until time.Time) {
	b.until = until
	b.low = v.seat != sim.Nobody && v.frame.Scores[v.seat].Y < v.frame.Board.Height/2
	v.banner = b
}

// notice starts and ends what depends on the change from one frame to another.
func (v *View) notice(last *room.Frame, lastSeat sim.Seat) {
	frame := v.frame
	if v.banner.lead.Text != "" && !v.now.Before(v.banner.until) {
		v.banner = banner{}
	}
	newRound := last == nil || last.Round != frame.Round
	if newRound && last != nil {
		v.feed = v.feed[:0]
		v.kills++
		v.lastEvent = 0
	}
	arrived := newRound || lastSeat != v.seat
	if arrived || !last.Scores[v.seat].Alive || frame.Room.Phase == room.Countdown {
		v.pointUntil = v.now.Add(pointerTime)
	}
	goal := canvas.Bright.Bold(goalOf(&frame.Room))
	switch {
	case frame.Room.Phase == room.Countdown:
		if lead := "Starts in " + strconv.Itoa(v.secondsLeft()) + "  "; lead != v.banner.lead.Text {
			v.show(banner{lead: canvas.Warm.Bold(lead), rest: goal}, v.now.Add(frame.Room.TimeLeft))
		}
	case frame.Room.Phase != room.Playing:
		v.banner = banner{}
	case v.Replay != nil:
	case arrived || last.Room.Phase == room.Waiting && last.Next != room.Resume:
		v.show(banner{lead: goal}, v.now.Add(goalTime))
	case last.Room.Phase == room.Countdown:
		v.banner = banner{}
	}
	v.noticeEvents()
}

// bannerRows returns the two rows that a banner may need.
func (v *View) bannerRows(b banner) image.Rectangle {
	if b.lead.Text == "" {
		return image.Rectangle{}
	}
	stage := v.layout.stage()
	margin := stage.Dy()/4 - 1
	if v.layout.cropped() { // the player is near the middle, and pointers are on the edge
		margin = 1
	}
	y := stage.Min.Y + margin
	if b.low {
		y = stage.Max.Y - margin - 2
	}
	return image.Rect(stage.Min.X, y, stage.Max.X, y+2)
}

func (v *View) drawBanner(c canvas.Canvas) {
	rows, lead, rest := v.bannerRows(v.banner), v.banner.lead, v.banner.rest
	if rows.Empty() {
		return
	}
	line := func(y int, spans ...canvas.Span) {
		width := min(canvas.Width(spans...)+2, rows.Dx())
		c.Clear(canvas.Centered(image.Pt(width, 1), image.Rect(rows.Min.X, y, rows.Max.X, y+1)), canvas.Panel).WriteCentered(rows, y, spans...)
	}
	if tail := v.banner.tail; canvas.Width(lead, rest, tail) <= rows.Dx() {
		line(rows.Min.Y, lead, rest, tail)
		return
	} else if tail.Text != "" {
		line(rows.Min.Y, lead, rest)
		line(rows.Min.Y+1, tail)
		return
	}
	if rest.Text == "" {
		rest = lead
		lead.Text, rest.Text = screen.CutLine(lead.Text, rows.Dx())
	}
	rest.Text = screen.Shorten(rest.Text, rows.Dx())
	line(rows.Min.Y, lead)
	line(rows.Min.Y+1, rest)
}

func goalOf(info *room.Info) string { return info.Game.Goal(info.Mode, info.Options.Extra) }
