package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// A page is one screen. Pages lie on a stack, and the top one gets the keys.
type page interface {
	// update takes a message, which is the key named, if it is a key.
	update(key string, msg tea.Msg)
}

// A sheet is a page that is drawn whole whenever it changes: any but the match.
type sheet interface {
	page
	draw(c canvas.Canvas, area image.Rectangle)
}

// A liveSheet shows things that change by themselves.
type liveSheet interface {
	sheet
	// refresh is called once a second, and reports whether anything changed.
	refresh() bool
}

var sheetSize = image.Pt(80, 24)

// bodyWidth is the width inside a sheet's frame.
const bodyWidth = 74

func (s *session) top() page { return s.pages[len(s.pages)-1] }

func (s *session) open(p page) { s.pages = append(s.pages, p) }

func (s *session) back() {
	if last := len(s.pages) - 1; last > 0 && s.top() != page(s.match) {
		s.pages[last] = nil
		s.pages = s.pages[:last]
	}
}

func (s *session) drawSheet(c canvas.Canvas, p sheet) {
	// One row may be missing: tmux takes it.
	if c.Bounds.Dx() < sheetSize.X || c.Bounds.Dy() < sheetSize.Y-1 {
		c.AskForSize(sheetSize)
		return
	}
	p.draw(c, canvas.Centered(sheetSize, c.Bounds).Intersect(c.Bounds))
}

// frame draws a sheet's border and the latest news, and returns the area that is
// left for its body.
func (s *session) frame(c canvas.Canvas, area image.Rectangle, title, hints string) image.Rectangle {
	c.Box(area, title)
	c.WriteRight(area.Max.X-2, area.Min.Y, canvas.Dim.Span(" "+s.member.Person().Name+" "))
	c.Styled(image.Rect(area.Min.X+2, area.Max.Y-1, area.Max.X-1, area.Max.Y), " "+hints+" ")
	return s.drawNews(c, image.Rect(area.Min.X+3, area.Min.Y+2, area.Max.X-3, area.Max.Y-1))
}

// drawNews puts the news at the foot of an area, and returns the rest of it.
func (s *session) drawNews(c canvas.Canvas, area image.Rectangle) image.Rectangle {
	if s.news.Text == "" {
		return area
	}
	text := s.news.Tone.Wrap(s.news.Text, area.Dx())
	foot := area
	foot.Min.Y = area.Max.Y - min(canvas.Measure(text).Y, 4)
	c.Styled(foot, text)
	area.Max.Y = foot.Min.Y
	return area
}

// refused shows an error until the next key, and reports whether there was one.
func (s *session) refused(err error) bool {
	if err != nil {
		s.news = canvas.Bad.Span(err.Error())
	}
	return err != nil
}

// split divides an area into so many columns on the left, and the rest.
func split(area image.Rectangle, columns int) (left, right image.Rectangle) {
	left, right = area, area
	left.Max.X, right.Min.X = area.Min.X+columns, area.Min.X+columns
	return left, right
}
