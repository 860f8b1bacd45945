package hud

import (
	"image"
	"time"

	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/graphics"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Options are what the player has chosen or is doing. After a change to any but
// Latency and Ghost, call [View.Invalidate].
type Options struct {
	Log    *chatlog.Log
	Pilot  *keys.Pilot
	Layout keys.Layout
	// Images is nil unless the terminal may have sprites.
	Images *graphics.Screen
	// Mouse says that the mouse aims too.
	Mouse bool
	// Phone has the hints name letters, in place of keys such as Esc.
	Phone bool

	ChatOnTop, ChatHidden bool
	// Entry returns the line being typed, in a width. It is nil if there is none.
	Entry func(cells int) string

	// Prompt, if it is not nil, returns a line with a key that takes a row from the chat.
	// Offer returns one for a row that the chat leaves free.
	Prompt, Offer func(cells int) string

	// Question is nil unless the player has one to answer.
	Question *Question

	Overlay Overlay
	// Menu is the body of the [MenuOverlay], and Scroll is where the [ChatOverlay] is.
	Menu   string
	Scroll chatlog.Position

	InviteSSH, InviteURL string
	// GuestAdvice tells a guest how to keep what a round has gained them.
	GuestAdvice string
	// WaitingFor is the line of a tournament's room in which not all the players are.
	WaitingFor string
	// Queued marks a spectator who is waiting for a seat.
	Queued bool
	// Mail is the sign of unread messages, or empty.
	Mail    string
	Latency time.Duration
	// Ghost goes with the frame that is drawn. It is zero if there is none.
	Ghost ghost.Ghost

	// Replay is nil in a room. With one there is no Log, and the seat is whoever is followed.
	Replay *playback.Player
	// Notice is a line under a replay, and Unattended one at which nobody can press a key.
	Notice     string
	Unattended bool
}

// A View is one player's picture of one room.
type View struct {
	Options

	frame *room.Frame
	seat  sim.Seat
	now   time.Time
	look  screen.Look

	valid  bool
	fits   bool
	images bool // the board is drawn in images, and not in cells
	layout layout
	shown  summary

	mainKeys, otherKeys []keys.Hint
	feed                []kill
	kills               int
	banner              banner
	pointUntil          time.Time
	lastEvent           uint32
	struck              lastHit
	metered             bool
	sprites             []screen.Sprite
	icons               []graphics.IconRow
	camera              camera
	// A dialog has so many rows out of view, and has been scrolled past so many.
	hiddenRows, scrolledRows int
	sights                   []sight
}

// A summary changes whenever the part that it stands for would look different.
type summary struct {
	top      topEdge
	bottom   bottomEdge
	sidebar  sidebar
	meters   meters
	chat     chatlog.Window
	banner   banner
	dialog   dialog
	lesson   lesson
	progress progress
	open     openSides

	wideLabels  uint64
	turnSeconds int
}

// Invalidate has the next Draw look at every cell.
func (v *View) Invalidate() { v.valid = false }

// Draw brings a display up to date with a frame, which must last until the next
// Draw has returned.
func (v *View) Draw(display *screen.Display, frame *room.Frame, seat sim.Seat, now time.Time) {
	last, lastSeat := v.frame, v.seat
	v.frame, v.seat, v.now, v.look = frame, seat, now, display.Look()
	v.notice(last, lastSeat)

	pixels := image.Pt(frame.Board.Width, frame.Board.Height)
	if last == nil || pixels != image.Pt(last.Board.Width, last.Board.Height) || frame.Room.Game != last.Room.Game || frame.Room.Mode.Tutorial != last.Room.Mode.Tutorial {
		v.valid = false
	}
	if !v.valid || v.layout.compact && v.lesson() != v.shown.lesson {
		v.valid, v.fits = false, !canvas.TooSmall(display.Bounds().Size())
		v.layout = arrange(display.Bounds(), pixels, v.largestZoom(), frame.Room.Game.Detail != nil, v.ChatOnTop, frame.Turn != nil || frame.Room.Mode.Tutorial)
		if v.fits && v.layout.compact {
			v.layout.placeBoard(pixels, v.footRows())
		}
		v.sortHints()
	}
	if v.fits {
		v.drawLayers(display, last)
	} else if !v.valid {
		display.HideBoard()
		v.Images.Hide(display)
		canvas.Paint(display, display.Bounds(), canvas.Canvas.AskForSize)
	}
	v.valid = true
}

// A step is a way from an earlier frame. Those who skip the same frames share its
// patch, as spectators do on a server past its limit.
type step struct {
	viewKey
	ticks uint32
}

const longestSharedStep = 3

func (v *View) viewKey(display *screen.Display) viewKey {
	return viewKey{display.Look(), v.zoom(), v.seat == sim.Nobody || v.layout.zoom.detailed || v.Replay != nil, v.images}
}

func (v *View) drawLayers(display *screen.Display, last *room.Frame) {
	v.follow(last)
	contents := v.loadImages(display)
	v.images = contents != nil
	if display.OmitBackgrounds(v.images) {
		v.valid = false
	}
	key := v.viewKey(display)
	picture := key.picture(v.frame)
	var patch *screen.Patch
	switch {
	case v.layout.cropped():
		picture, patch = v.crop(picture), display.Patch()
	case last != nil && v.frame.Tick-last.Tick <= longestSharedStep:
		patch = room.Shared(v.frame, step{key, v.frame.Tick - last.Tick}, display.Patch)
	default:
		patch = display.Patch()
	}
	moved := display.ShowBoard(picture, screen.Placement{Origin: v.layout.place.Origin, Scale: key.zoom.scale()}, patch)

	var next summary
	v.summarize(&next)
	if moved || !v.valid || next != v.shown {
		old := v.shown
		v.shown = next
		v.repaint(display, &old, moved || !v.valid)
	}
	v.sprites = v.markers(display)
	v.addGhost(display)
	v.addPointers(v.look.Depth)
	display.ShowSprites(v.sprites)
	if v.images {
		v.showImages(display, contents)
	}
}

func (v *View) summarize(s *summary) {
	s.top, s.bottom, s.sidebar, s.banner, s.dialog = v.topEdge(), v.bottomEdge(), v.sidebar(), v.banner, v.dialog()
	s.meters, s.wideLabels, s.turnSeconds = v.meters(), v.wideLabels(), v.turnSeconds()
	s.bottom.followsOthers = v.FollowsOthers()
	s.lesson, s.open = v.lesson(), v.layout.openSides()
	switch {
	case v.Replay != nil:
		s.progress = v.progress()
	case v.Entry != nil:
		s.chat = v.Log.All()
	case !v.ChatHidden:
		s.chat = v.Log.Fresh(v.now, v.layout.chat.Dy())
	}
}

func (v *View) repaint(display *screen.Display, old *summary, everything bool) {
	if old.dialog.overlay != v.shown.dialog.overlay || old.dialog.phase != v.shown.dialog.phase {
		v.hiddenRows, v.scrolledRows = 0, 0
	}
	// A dialog may lie across several parts.
	if everything || old.dialog != (dialog{}) || v.shown.dialog != (dialog{}) || old.open != v.shown.open {
		canvas.Paint(display, display.Bounds(), v.drawEverything)
		return
	}
	if old.top != v.shown.top || v.layout.hasStrip() && old.meters != v.shown.meters {
		canvas.Paint(display, v.layout.topEdge(), v.drawTopEdge)
	}
	if old.bottom != v.shown.bottom {
		canvas.Paint(display, v.layout.bottomEdge(), v.drawBottomEdge)
	}
	chatChanged := old.chat != v.shown.chat || old.progress != v.shown.progress || v.layout.compact && old.bottom != v.shown.bottom
	switch {
	case v.chatBorrows() && (chatChanged || old.sidebar != v.shown.sidebar):
		canvas.Paint(display, v.layout.sidebar.Union(v.layout.chat), func(c canvas.Canvas) {
			v.drawSidebar(c)
			v.drawChat(c)
		})
	case old.sidebar != v.shown.sidebar:
		canvas.Paint(display, v.layout.sidebar, v.drawSidebar)
	case old.meters != v.shown.meters && !v.layout.hasStrip():
		canvas.Paint(display, v.meterRows(), v.drawMeters)
	}
	if chatChanged && !v.chatBorrows() {
		canvas.Paint(display, v.layout.chat, v.drawChat)
	}
	if old.wideLabels != v.shown.wideLabels || old.turnSeconds != v.shown.turnSeconds || old.lesson != v.shown.lesson {
		canvas.Paint(display, v.layout.stage(), v.drawStage)
	} else if old.banner != v.shown.banner {
		canvas.Paint(display, v.bannerRows(old.banner).Union(v.bannerRows(v.banner)), v.drawStage)
	}
}

func (v *View) drawEverything(c canvas.Canvas) {
	c.Box(v.layout.box, "")
	v.drawOpenSides(c)
	v.drawTopEdge(c)
	v.drawBottomEdge(c)
	v.drawStage(c)
	v.drawSidebar(c)
	v.drawChat(c)
	if !v.drawTutorialEnd(c) {
		v.drawDialog(c)
	}
	v.findIcons(c)
}

func (v *View) drawStage(c canvas.Canvas) {
	c.Fill(v.layout.shown, screen.Cell{})
	v.drawWideLabels(c)
	v.drawBanner(c)
	v.drawQuestion(c)
	v.drawLesson(c)
}

// footRows counts those at the foot of the stage that a question or a lesson may need.
func (v *View) footRows() int {
	switch lesson := v.lessonLines(v.lesson()); {
	case len(lesson) > 0:
		return 1 + len(lesson)
	case v.Question != nil:
		return max(questionRows, len(v.questionLines()))
	case v.frame.Turn != nil:
		return questionRows
	}
	return 0
}
