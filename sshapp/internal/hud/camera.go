package hud

import (
	"image"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// mourningTime is how long the window stays where its player died. It outlasts a respawn.
const mourningTime = 5 * time.Second

// lookingTime is how long a window that the player has moved ignores what changes elsewhere.
const lookingTime = 10 * time.Second

// A camera chooses the part of a board that a small window shows.
type camera struct {
	// corner is the cell of the board that is in the window's top left.
	corner image.Point
	// seat is followed, and was last alive at a pixel and a time. Heading is its last move.
	seat           sim.Seat
	pixel, heading image.Point
	aliveAt        time.Time
	// panned holds the window where the player has put it, until the piece moves. With no piece, it
	// holds until the first change after lookingUntil, which the drawing after a pan sets.
	panned       bool
	lookingUntil time.Time

	// pictures take turns, since a display keeps the last one to compare.
	pictures [2]screen.Picture
	turn     int
}

// follow moves the window no more than keeps the followed piece near its middle. Each move
// draws the edges of all the scenery again, so it goes across by two cells.
func (v *View) follow(last *room.Frame) {
	c, l := &v.camera, &v.layout
	v.chooseFollowed()
	if score := &v.frame.Scores[c.seat]; c.seat != sim.Nobody && score.Alive {
		if pixel := image.Pt(score.X, score.Y); pixel != c.pixel {
			c.pixel, c.heading, c.panned = pixel, pixel.Sub(c.pixel), false
		}
		c.aliveAt = v.now
	}
	if !l.cropped() {
		return
	}
	size := l.shown.Size()
	if c.panned && c.lookingUntil.IsZero() {
		c.lookingUntil = v.now.Add(lookingTime)
	}
	if c.seat == sim.Nobody {
		if pixel, changed := v.latestChange(last); changed {
			c.pixel, c.panned = pixel, c.panned && v.now.Before(c.lookingUntil)
		}
	}
	at := l.zoom.cellOf(middleOf(c.pixel))
	if !c.panned {
		c.corner = image.Pt(keepInView(c.corner.X, size.X, at.X, 2), keepInView(c.corner.Y, size.Y, at.Y, 1))
	}
	most := l.board.Size().Sub(size)
	c.corner = image.Pt(max(0, min(c.corner.X, most.X)), max(0, min(c.corner.Y, most.Y)))
	l.board = l.board.Sub(l.board.Min).Add(l.shown.Min.Sub(c.corner))
}

// latestChange returns the pixel to follow in a game that has no pieces: the middle of what has
// just changed. Of a change that is larger than the window, such as the first, it shows the start.
func (v *View) latestChange(last *room.Frame) (image.Point, bool) {
	var before sim.Scene
	if last != nil && last.Round == v.frame.Round && v.camera.pixel != (image.Point{}) {
		before = last.Scene
	}
	var changed image.Rectangle
	board, add := &v.frame.Board, func(x, y int) { changed = changed.Union(image.Rect(x, y, x+1, y+1)) }
	for i, pixel := range board.Pixels {
		if x, y := i%board.Width, i/board.Width; pixel != before.Board.At(x, y) {
			add(x, y)
		}
	}
	for _, label := range v.frame.Labels {
		if label.Text != "" && !slices.Contains(before.Labels, label) {
			add(label.X, label.Y)
		}
	}
	if changed.Empty() {
		return image.Point{}, false
	}
	window := inPixels(v.layout.shown.Size())
	return changed.Min.Add(image.Pt(min(changed.Dx(), window.X), min(changed.Dy(), window.Y)).Div(2)), true
}

// keepInView moves the start of a span by whole steps, until a place is in its middle fifth.
func keepInView(start, length, at, step int) int {
	margin := min(2*length/5, (length-step)/2)
	if short := start + margin - at; short > 0 {
		return start - (short+step-1)/step*step
	}
	over := max(0, at-(start+length-1-margin))
	return start + (over+step-1)/step*step
}

// chooseFollowed prefers the player's own piece. Otherwise it stays with a player until they
// have been out for a while, and then takes the leader.
func (v *View) chooseFollowed() {
	c, scores := &v.camera, &v.frame.Scores
	switch {
	case v.seat != sim.Nobody && scores[v.seat].Alive:
		c.seat = v.seat
	case c.seat != sim.Nobody && (scores[c.seat].Alive || v.now.Sub(c.aliveAt) < mourningTime):
	case v.layout.cropped():
		for _, seat := range v.standings() {
			if scores[seat].Alive {
				c.seat = seat
				break
			}
		}
	}
}

// FollowsOthers reports whether the window is on a player whom [View.FollowNext] can change.
func (v *View) FollowsOthers() bool {
	return v.fits && v.layout.cropped() && v.camera.seat != sim.Nobody && v.camera.seat != v.seat
}

// FollowNext moves the window to the next player who is alive.
func (v *View) FollowNext() {
	for step := range sim.Seat(sim.MaxSeats) {
		if seat := (v.camera.seat+step)%sim.MaxSeats + 1; v.frame.Scores[seat].Alive {
			v.camera.seat = seat
			return
		}
	}
}

// Pans reports whether the player moves the window, as in a game of turns: nothing is steered there.
func (v *View) Pans() bool {
	return v.fits && v.layout.cropped() && len(v.frame.Room.Game.Controls) == 0
}

// Pan moves the window by so many thirds of its size.
func (v *View) Pan(across, down int) {
	size := v.layout.shown.Size()
	v.panBy(image.Pt(across*size.X/3, down*max(1, size.Y/3)))
}

func (v *View) panBy(cells image.Point) {
	v.camera.corner, v.camera.panned, v.camera.lookingUntil = v.camera.corner.Add(cells), true, time.Time{}
}

// StopLooking lets the next change take back a window that the player has moved.
func (v *View) StopLooking() { v.camera.lookingUntil = v.now }

// crop returns the part of a picture that the window shows. No other viewer shares it.
func (v *View) crop(whole *screen.Picture) *screen.Picture {
	c := &v.camera
	c.turn ^= 1
	c.pictures[c.turn].Crop(whole, v.layout.shown.Sub(v.layout.board.Min))
	return &c.pictures[c.turn]
}
