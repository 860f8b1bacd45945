package browser

import (
	"github.com/chromedp/cdproto/input"
)

// A Point is a place in the viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (p *Page) clickAt(at Point) {
	p.t.Helper()
	if p.phone {
		p.TouchStart(at)
		p.TouchEnd()
		return
	}
	p.MouseMove(at)
	p.MouseDown(at)
	p.MouseUp(at)
}

// MouseMove moves the mouse.
func (p *Page) MouseMove(to Point) {
	p.t.Helper()
	Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseMoved, X: to.X, Y: to.Y, Button: p.button,
	})
}

// MouseDown holds the left button.
func (p *Page) MouseDown(at Point) {
	p.t.Helper()
	p.button = input.MouseButtonLeft
	p.click(input.DispatchMouseEventTypeMousePressed, at)
}

// MouseUp releases the left button.
func (p *Page) MouseUp(at Point) {
	p.t.Helper()
	p.button = input.MouseButtonNone
	p.click(input.DispatchMouseEventTypeMouseReleased, at)
}

func (p *Page) click(kind input.DispatchMouseEventType, at Point) {
	p.t.Helper()
	Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1,
	})
}

// TouchStart puts fingers on the screen.
func (p *Page) TouchStart(fingers ...Point) {
	p.t.Helper()
	p.touch(input.DispatchTouchEventTypeTouchStart, fingers)
}

// TouchMove moves the fingers, in the order they were put down.
func (p *Page) TouchMove(fingers ...Point) {
	p.t.Helper()
	p.touch(input.DispatchTouchEventTypeTouchMove, fingers)
}

// TouchEnd lifts all fingers.
func (p *Page) TouchEnd() {
	p.t.Helper()
	p.touch(input.DispatchTouchEventTypeTouchEnd, nil)
}

func (p *Page) touch(kind input.DispatchTouchEventType, fingers []Point) {
	p.t.Helper()
	points := []*input.TouchPoint{}
	for i, finger := range fingers {
		points = append(points, &input.TouchPoint{X: finger.X, Y: finger.Y, ID: new(float64(i))})
	}
	Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}
